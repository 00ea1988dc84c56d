"""Agreeing the stakes: anyone proposes a contest, each may name their own, and the GM has final say."""

from typing import Any

from msgspec.structs import replace

from rules.firan.scores import alive
from rules.firan.sources import MODIFIER, read_modifier
from rules.firan.stakes import (
    APPROVED,
    IMPOSED,
    ONGOING,
    PROPOSED,
    STAKE,
    Stakes,
    agreement,
    awaits_approval,
    is_ongoing,
    read_stakes,
    stakes_in,
    stakes_of,
    worded,
)
from rules.firan.state import PHYSICAL, PLAIN, SOCIAL, Firan
from rules.moves import Call, Command, Plan
from rules.refusal import Refused
from rules.table.authority import acting, gm_only, plays
from rules.table.chain import Chain
from rules.table.characters import approval
from rules.table.conflicts.conflict import Conflict, Note
from rules.table.conflicts.ending import EndConflict
from rules.table.conflicts.facts import ParticipantChanged
from rules.table.conflicts.reading import read_conflict, read_sides, read_turn
from rules.table.conflicts.settling import note
from rules.table.conflicts.turns import lineup, live_conflict, open_conflict
from rules.table.reader import Reader
from rules.table.sheets.traits import Trait, Traits, of_kind
from rules.table.wording import labelled
from rules.words import Phrase, Word, say


def terms(state: Firan, contest: Conflict) -> Phrase:
    shared = worded(contest.kind, stakes_of(contest, 0))
    sentences = ["Round after round, until one side is left." if is_ongoing(contest) else "One roll each."]
    sentences += [f"At stake: {shared}."] if shared else []
    for one in contest.present:
        name = state.name(one.character)
        if own := stakes_in(one.traits):
            sentences.append(f"If {name} wins: {worded(contest.kind, own) or 'no harm'}.")
        sentences += (f"{name}: {m.name or MODIFIER} {m.value:+}." for m in of_kind(one.traits, MODIFIER))
    return " ".join([*sentences, *(["Imposed by the GM."] if agreement(contest) == IMPOSED else [])])


class OpenContest(Command[Firan], frozen=True, tag="open-contest/1"):
    contest: Conflict

    def plan(self, state: Firan, call: Call) -> Plan:
        contest, chain = self.contest, Chain(state, call)
        if call.gm:
            contest = replace(contest, notes=(Note(APPROVED),))
        elif not any(plays(call, state.characters[one.character]) for one in contest.participants):
            raise Refused("Only a GM can open a contest that none of your characters is in.")
        opened = open_conflict(chain, contest)
        waits = " The GM approves these stakes first." if awaits_approval(state, opened) else ""
        return chain.plan(f"Open a {opened.kind}, {lineup(state, opened)}. {terms(state, opened)}{waits}")


def admit(state: Firan, character: int, asked: Traits, gm: bool) -> Traits:
    if asked and not gm:
        raise Refused("A modifier for the whole contest is the GM's to give. Add your own to your roll.")
    if gm or state.characters[character].shown:
        alive(state, character)
    return asked


def joined(chain: Chain[Firan], contest: Conflict, character: int) -> None:
    """What the GM agreed to didn't include this character harming another player's."""
    players = {chain.state.characters[other].player for other in contest.opponents(character)}
    if chain.call.gm or contest.kind == PLAIN or players <= {0, chain.call.member}:
        return
    if agreement(contest) == IMPOSED:
        raise Refused("These stakes are imposed, so only a GM can bring someone in against another player.")
    if agreement(contest) == APPROVED:
        note(chain, contest, Note(PROPOSED), "The sides have changed since the GM approved the stakes.")


def read_modifiers(reader: Reader[Firan]) -> Traits:
    modifiers = []
    while reader.signed:
        modifiers.append(read_modifier(reader))
    return tuple(modifiers)


def read_contest(reader: Reader[Firan]) -> Command[Any]:
    """`[contest social Josila vs Bren for 1d6 permanent: who leaves the gala]`."""
    ongoing = reader.take(ONGOING)
    kind = {"social": SOCIAL, "physical": PHYSICAL, "": PLAIN}[reader.take("social", "physical")]
    sides = read_sides(reader, lambda _: read_modifiers(reader))
    stakes = read_stakes(reader, kind, Stakes())
    ongoing = reader.take(ONGOING) or ongoing
    stakes, title = read_stakes(reader, kind, stakes), reader.label()
    if kind == PLAIN and ongoing:
        raise Refused("Only a social or physical contest can be ongoing, since harm is what ends it.")
    if kind == PLAIN and not title:
        fix = f"[contest {reader.tag.text.strip().rstrip(':')}: what the winner gets]"
        raise Refused("No die falls until the stakes are agreed. Name them after a colon.", fix)
    rounds = (Trait(ONGOING, ONGOING),) if ongoing else ()
    return OpenContest(Conflict(kind, sides, (stakes.trait(), *rounds), title))


def _undecided(state: Firan, number: int) -> Conflict:
    contest = live_conflict(state, number)
    if not contest.running:
        raise Refused(f"Contest #{number} is decided.")
    return contest


class NameStakes(Command[Firan], frozen=True, tag="name-stakes/1"):
    """What happens if this participant wins."""

    contest: int
    character: int
    stakes: Trait

    def plan(self, state: Firan, call: Call) -> Plan:
        acting(state, call, self.character)
        contest, name, chain = _undecided(state, self.contest), state.name(self.character), Chain(state, call)
        one = contest.participant(self.character)
        if one is None or one.left:
            raise Refused(f"{name} isn't in contest #{contest.id}.")
        if contest.acted:
            raise Refused("Someone has accepted the stakes by rolling, so they stand for this roll.")
        if agreement(contest) == IMPOSED and not call.gm:
            raise Refused("The GM has imposed these stakes, and has the final say.")
        told = f"If {name} wins: {worded(contest.kind, Stakes(*self.stakes.notes)) or 'no harm'}."
        traits = (*(trait for trait in one.traits if trait.kind != STAKE), self.stakes)
        chain.add(ParticipantChanged(contest.id, replace(one, traits=traits), told))
        if not call.gm and contest.kind != PLAIN and agreement(contest) == APPROVED:
            note(chain, contest, Note(PROPOSED), "The stakes have changed since the GM approved them.")
        return chain.plan(told, audience=contest.audience)


def read_own_stakes(reader: Reader[Firan]) -> Command[Any]:
    contest, character = read_turn(reader)
    old = stakes_of(contest, character)
    stakes = read_stakes(reader, contest.kind, old)
    stakes = stakes._replace(goal=say(reader.label()) or old.goal)
    if stakes == old:
        raise Refused("Say what is different if you win.", "[stakes: what you get by winning]")
    return NameStakes(contest.id, character, stakes.trait())


class RuleOnStakes(Command[Firan], frozen=True, tag="rule-on-stakes/1"):
    contest: int
    ruling: str
    reason: Word = 0

    def plan(self, state: Firan, call: Call) -> Plan:
        gm_only(call, "approve or impose stakes")
        contest, chain = _undecided(state, self.contest), Chain(state, call)
        if agreement(contest) == self.ruling:
            raise Refused(f"The stakes of contest #{contest.id} are {self.ruling} already.")
        told = labelled(f"The GM has {self.ruling} the stakes of contest #{contest.id}", self.reason)
        note(chain, contest, Note(self.ruling), told, override=self.ruling == IMPOSED)
        return chain.plan(told, audience=contest.audience)


def read_ruling(reader: Reader[Firan]) -> Command[Any]:
    """`[approve #3]`, `[impose #3]` and `[reject #3: why]`. With a name, it is about a sheet."""
    verb = reader.tag.verb
    if not reader.take("the stakes", "stakes") and verb != "impose" and reader.next != "#":
        return approval.read_approve(reader) if verb == "approve" else approval.read_reject(reader)
    contest = read_conflict(reader, lambda c: c.running)
    if verb == "reject":
        return EndConflict(contest.id, reader.reason(contest.audience))
    ruling = APPROVED if verb == "approve" else IMPOSED
    return RuleOnStakes(contest.id, ruling, reader.scene.word(reader.label_text(), contest.audience))
