"""A game played through the engine's planner, reader and replay, with no database and with scripted dice."""

import re
from dataclasses import dataclass, field
from types import SimpleNamespace

import msgspec
import pytest
from msgspec.structs import replace

from events.audit.decisions import Decisions
from events.audit.findings import Report
from events.game.codec import Codec, codec_for
from events.game.deciding import TagRun, moves_in
from events.game.reader import Reader
from events.game.replay import replay
from events.game.state import Game as Seats
from events.game.state import Member, State, Thread
from events.log.event import Event
from events.log.parts import Facts, Planned, Texts, first_text_id
from events.writing.planning import Planner
from rules import play
from rules.audience import GMS, TABLE, both, key
from rules.decision import Deferral
from rules.dice.scripted import Scripted
from rules.moves import Move, Sender
from rules.names import fold
from rules.refusal import Refused
from rules.scene import PastRoll, Scene, Tag
from rules.table.resources.balance import balance_of
from rules.table.tags.mobs import ForEach
from rules.table.turns.overdue import MarkOverdue, deadlines, overdue_post

GM, ANN, BO, CY = 1, 2, 3, 4
MEMBERS = {GM: "Gwen", ANN: "Ann", BO: "Bo", CY: "Cy"}
OPEN_THREAD, PRIVATE_THREAD = 1, 2
"""Only Ann and the GM read the private thread."""
_SEATS = Seats(
    members={m: Member(m, f"a{m}", m, "gm" if m == GM else "player") for m in MEMBERS},
    threads={1: Thread(1, 0, GM), 2: Thread(2, 0, GM, key("member", ANN))},
)
_TAG = re.compile(r"\[(?:(secret|blind) )?(\w+)([^\]]*)\]", re.IGNORECASE)


@dataclass
class Line:
    """One tag. `says`, `entries` and `lapsed` are spelled as the GM reads them, and `says` as a preview."""

    move: Move
    declared: play.Declared
    planned: Planned
    says: str
    facts: list = field(default_factory=list)
    rolls: tuple = ()
    entries: list = field(default_factory=list)
    lapsed: str = ""
    pending: bool = True
    deferral: Deferral | None = None

    @property
    def roll(self):
        (only,) = self.rolls
        return only


class Game:
    def __init__(self, system):
        self.codec = codec_for(system) if isinstance(system, str) else Codec(system)
        self.system = self.codec.system
        self.state = State(1, _SEATS, self.system.start)
        self.told = []
        self.lines = []
        self.logged = []
        """Each tag's parts, with what an audit needs to decide them again."""
        self.texts = {member: (name, TABLE) for member, name in MEMBERS.items()}
        self.posts = 0
        self.time = 1_800_000_000

    @property
    def table(self):
        return self.state.table

    @property
    def numbers(self):
        return self.state.game.rolls

    # Playing

    def post(self, member, text, dice=(), *, pending=False, **how):
        """Gives the post's last tag. `dice` is every face, or a `Dice`. A refusal changes nothing."""
        self.posts += 1
        lines = self._log_plans(self.plan(member, text, **how))
        if not pending:
            self.open(*(line for line in lines if line.pending), dice=dice)
        return lines[-1]

    def plan(self, member, text, *, speaker="", thread=OPEN_THREAD, overdue=False):
        """What a preview does."""
        found, planner = _TAG.findall(text), self._planner(member)
        assert found, f"No tag in {text!r}"
        sender = Sender(
            member, member == GM, self.id(speaker) if speaker else 0, thread, self.posts, self.time
        )
        for secrecy, verb, rest in found:
            secret = {"": TABLE, "secret": key("member", member), "blind": GMS}[secrecy.lower()]
            audience, tag = both(key("thread", thread), secret), Tag(verb.lower(), rest.strip())
            told = replace(sender, audience=audience, blind=secret == GMS, overdue=overdue)

            def add(tag, told=told):
                planner.add(len(planner.lines), tag.spelt(), told, lambda scene: self.system.read(scene, tag))

            try:
                add(tag)
            except ForEach as each:
                each.carry_out(add, secrecy)
        return planner

    def refused(self, member, text, **how):
        """The refusal of `text`, with its fixes."""
        with pytest.raises(Refused) as caught:
            self.post(member, text, **how)
        return str(caught.value)

    def give(self, member, read, **sender):
        """Logs a command that has no post. `read` is given the scene."""
        planner = self._planner(member)
        planner.add(0, "an action", Sender(member, member == GM, time=self.time, **sender), read)
        return self._log_plans(planner)[0]

    def open(self, *lines, dice=()):
        """Lets the dice of pending tags fall. Every scripted face has to be used."""
        source = dice if hasattr(dice, "draw") else Scripted(dice)
        for line in lines:
            drawn = _Drawn(source)
            parts = self._close(
                line,
                lambda run, line=line, drawn=drawn: run.resolve(
                    line.planned, b"", drawn.again(), line.deferral
                ),
            )
            line.rolls, line.lapsed = parts[0].rolls, play.LAPSES[parts[0].lapsed]
            assert len(line.rolls) == line.move.rolls
        assert not getattr(source, "left", ()), f"Faces left over: {source.left}"

    def forfeit(self, line):
        self._close(line, lambda run: run.forfeit(line.planned))

    def wait(self, seconds, dice=()):
        """Lets time pass, and does what falls due. Gives the last tag of each post or action."""
        self.time += seconds
        source, lines = dice if hasattr(dice, "draw") else Scripted(dice), []
        while (due := min(deadlines(self.table), default=None)) and due.time <= self.time:
            where = {"thread": due.thread, "audience": key("thread", due.thread), "overdue": True}
            before, first = self.table, len(self.lines)
            if text := overdue_post(self.scene(GM, Sender(GM, True, time=self.time, **where)), due):
                lines.append(self.post(GM, text, thread=due.thread, overdue=True, pending=True))
                self.open(
                    *(line for line in self.lines[first:] if line.pending),
                    dice=SimpleNamespace(draw=source.draw),
                )
            else:
                lines.append(self.give(GM, lambda _, due=due: MarkOverdue(due.wait), **where))
            assert self.table != before, f"The deadline isn't cleared by {text!r}"
            assert len(lines) < 200, f"The deadline keeps posting {text!r}"
        assert not getattr(source, "left", ())
        return lines

    def form(self, member, name, answers=None, character=""):
        """The form as it is drawn, with `answers` typed over what it shows."""
        return self._fill(self.scene(member), name, answers, character).form

    def save(self, member, name, answers, character=""):
        def command(scene):
            filled = self._fill(scene, name, answers, character)
            assert filled.command, filled.form.errors
            return filled.command

        return self.give(member, command)

    def character(self, member, name, answers):
        """A player's approved character."""
        self.save(member, "character", {"name": name, **answers})
        if member != GM:
            self.post(GM, f'[approve "{name}"]')

    def npc(self, name, answers):
        self.save(GM, "npc", {"name": name, **answers})

    def rules(self, answers):
        return self.save(GM, "rules", answers)

    # Looking

    def id(self, name):
        return max(c.id for c in self.table.characters.values() if fold(self.texts[c.name][0]) == fold(name))

    def balance(self, name, resource):
        return balance_of(self.table, self.id(name) if name else 0, resource)

    def sheet(self, name, member=GM):
        return self.system.sheet(self.scene(member), self.id(name))

    def values(self, name, member=GM):
        """The sheet's meters and lines, by name."""
        sheet = self.sheet(name, member)
        return {i.name: i.value for b in sheet.blocks for i in b.lines} | {
            m.name: m.now for m in sheet.meters
        }

    def cards(self, member=GM):
        return self.system.cards(self.scene(member))

    def card(self, member=GM):
        return self.cards(member)[-1]

    def tracks(self, member=GM):
        """The first track of each fighter on the latest card."""
        return {
            f.name: f.meters[0].now for side in self.card(member).sides for f in side.fighters if f.meters
        }

    def offers(self, member):
        return list(self.system.offers(self.scene(member)))

    def owed(self, member):
        return [offer.tag for offer in self.offers(member) if offer.owed]

    def history(self, member=GM):
        """Every entry that the member may read."""
        reader = Reader(self.state, member)
        return [self.spell(entry.text, member) for to, _, entry in self.told if reader.sees(to)]

    def sees(self, member, audience):
        return Reader(self.state, member).sees(audience)

    def spell(self, phrase, member=GM):
        return self.scene(member).phrase(phrase)

    def audit(self, member=GM):
        """Audits all that the member may see. Gives the report, and the table that they hold."""
        sees, report = Reader(self.state, member).sees, Report()
        decisions = Decisions(self.codec, None if member == GM else sees, report)
        decisions.note_versions(0, [line.planned for line in self.lines[:1]])
        for at, (parts, planned, time, decide) in enumerate(self.logged):
            held = [part for part in parts if sees(part.to)]
            needed = parts[:2] if isinstance(parts[0] if parts else None, Planned) else [planned, *parts[:1]]
            if all(sees(part.to) for part in needed if not isinstance(part, Facts)):
                decisions.judge(at, time, held, planned, decide)
            else:
                decisions.accept(at, held)
        return report, decisions.table.seen_with(None)

    def scene(self, member, sender=None, table=None):
        reader = Reader(self.state, member)

        def lookup(text):
            typed, audience = self.texts.get(text, ("", GMS))
            return typed if reader.sees(audience) else ""

        sender = sender or Sender(member, member == GM, thread=OPEN_THREAD, time=self.time)
        members, first = {m: m for m in MEMBERS}, first_text_id(self.state.size, 0)
        sight_of = lambda other: Reader(self.state, other).sees  # noqa: E731
        return Scene(
            table or self.table, sender, members, reader.sees, sight_of, lookup, self._past, first, gms=[GM]
        )

    # The engine's part

    def _fill(self, scene, name, answers, character):
        fill, who = self.system.forms[name], self.id(character) if character else 0
        if answers is None:
            return fill(scene, who, None)
        shown = {f.name: f.value for s in fill(scene, who, None).form.sections for row in s.rows for f in row}
        return fill(scene, who, shown | {name: str(answer) for name, answer in answers.items()})

    def _planner(self, member):
        scene = lambda sender, table: self.scene(member, sender, table)  # noqa: E731
        spell = self.scene(member).lookup
        return Planner(
            SimpleNamespace(state=self.state, scene=scene, spell=spell, is_shut_out_of=lambda _: False)
        )

    def _log_plans(self, planner):
        rolled, first = False, len(self.lines)
        for tag in planner.lines:
            rolled |= bool(tag.declared.move.rolls)
            for part in (part for part in tag.parts if isinstance(part, Texts)):
                self.texts |= {text: (typed, part.to) for text, typed in part.texts.items()}
            parts = [
                p for p in tag.parts if not isinstance(p, Texts) and (not isinstance(p, Facts) or p.facts)
            ]
            move = moves_in(parts)[tag.tag][0]

            def decide(run, command=move.command, at_once=not rolled):
                declared = run.declare(command, _SEATS)
                if at_once:
                    run.resolve_at_once(declared.move)

            line = Line(
                move, tag.declared, parts[0], tag.says, pending=rolled and bool(move.rolls or move.step)
            )
            self._log(line, parts, decide)
            self.lines.append(line)
            self.state = self.state._replace(
                game=replace(self.state.game, rolls=self.numbers + tag.declared.numbers)
            )
        facts = tuple(fact for line in self.lines[first:] for fact in line.facts)
        for line in self.lines[first:]:
            line.deferral = Deferral(self.numbers, facts)
        return self.lines[first:]

    def _close(self, line, decide):
        run = TagRun(self.table, line.planned.tag, line.planned.sender, self.time)
        decide(run)
        self._log(line, run.parts, decide)
        assert self.table == run.table
        line.pending = False
        return run.parts

    def _check_facts_fit(self, parts):
        """Or an audit that couldn't run their command would call them forged."""
        table = self.table
        for part in (part for part in parts if isinstance(part, Facts)):
            for fact in part.facts:
                assert fact.fits(table, part.to)
                assert fact.follows(table)
                assert all(move.allows(fact) for move, _ in moves_in(parts).values())
                table = fact.evolve(table, part.to)

    def _log(self, line, parts, decide):
        stored = [self.codec.part(msgspec.json.encode(part)) for part in parts]
        assert stored == parts
        step = replay(self.state, Event(self.state.size, self.time, b"", stored))
        self._check_facts_fit(stored)
        self.state = step.after
        self.told += step.told
        self.logged.append((stored, line.planned, self.time, decide))
        line.facts += [fact for part in stored if isinstance(part, Facts) for fact in part.facts]
        line.entries += [self.spell(each.entry.text) for each in step.told]

    def _past(self, number):
        for line in self.lines:
            at = number - line.move.sender.number
            if 0 <= at < line.declared.numbers:
                rolls = line.rolls if line.declared.sealed else line.rolls[at : at + 1]
                return PastRoll(line.move, line.declared.dice_audience, rolls, tuple(line.facts))
        return None


class _Drawn:
    """Dice that fall the same way each time that they are used `again`."""

    def __init__(self, source):
        self._source, self._faces, self.drawn = source, [], []

    def again(self):
        self.drawn = []
        return self

    def draw(self, sides):
        if len(self.drawn) == len(self._faces):
            try:
                self._faces.append(self._source.draw(sides))
            except Refused as refusal:
                raise AssertionError(refusal) from None
        self.drawn.append((sides, self._faces[len(self.drawn)]))
        return self.drawn[-1][1]
