"""Checks every key and signature, and accounts for each deed that has none."""

from array import array
from collections import defaultdict
from functools import partial

from events.audit.findings import Report, Wrong
from events.audit.readings import Readings
from events.audit.signers import MOST_NAMED, Unproven
from events.game.deeds import Deed, command_of, deed_of, key_in
from events.game.imports import ImportFinished
from events.game.keyring import deed_standing, is_confirmed, is_signable, witness_standing
from events.game.protocol import Declaration, Result, WitnessCommitted
from events.game.signing import KeyAdded, KeyJudged, Signed, key_problem, signature_problem, witness_message
from events.game.state import Game
from events.log.event import Event
from events.log.parts import Planned, Posted, Segment
from events.markup.source import SLOT
from rules.freeform.initiative.turns import Skip
from rules.table.calls.calls import ReleaseCall
from rules.table.characters.appearing import Appear
from rules.table.turns.overdue import MarkOverdue


class Signatures:
    """A key may be confirmed or disowned at any time, so what it signed is judged at the log's end."""

    def __init__(self, game_id: str, readings: Readings, report: Report) -> None:
        self._id, self._readings, self._report = game_id, readings, report
        self._unsigned: dict[int, tuple[Deed, bytes]] = {}
        self._signed: dict[tuple[bytes, bool], array[int]] = defaultdict(partial(array, "Q"))
        self._numbers: dict[int, int] = {}
        self._witnessed: list[tuple[bytes, int, int, int]] = []
        self._post: Posted | None = None
        self._import: ImportFinished | None = None

    def feed(self, event: Event, game: Game, *, proving: bool) -> None:
        """`game` is from before the event, whose other checks have passed.

        Unless `proving`, a deed's signature is taken to hold.
        """
        position = event.position
        match first := event.parts[0]:
            case KeyAdded() if (first.position, first.time) != (position, event.time):
                raise Wrong(position, "its key is given another place or time in the log.")
            case KeyAdded() | KeyJudged():
                seat = game.members.get(first.member)
                _require(position, key_problem(self._id, game, first) if seat else "It has no such member.")
            case Signed():
                for part in event.all(Signed):
                    self._sign(position, game, part, proving)
            case WitnessCommitted() if first.key or first.signature:
                message = witness_message(first.leaf, first.commitment)
                _require(position, signature_problem(game, first.member, first.key, first.signature, message))
            case ImportFinished():
                self._import = first
            case Declaration() if first.witnessed or first.commitment:
                self._numbers[position] = sum(stake.numbers for stake in first.stakes)
            case Result(declaration=at):
                numbers, pending = self._numbers.pop(at, 0), game.pending.get(at)
                if pending and first.witness not in (0, pending.member):
                    self._witnessed.append((pending.witness_key, at, pending.member, numbers))
        if deed := deed_of(event):
            self._note(event, game, deed)

    def settle(self, game: Game) -> None:
        signers = self._report.signers
        doubts: dict[tuple[int, str], list[int]] = defaultdict(list)
        for position, (deed, _) in self._unsigned.items():
            doubts[deed.member, "unsigned"].append(position)
        for (key, genuine), positions in self._signed.items():
            standing = deed_standing(game, key, genuine)
            if standing == "signed" and is_confirmed(game, key):
                signers.signed += len(positions)
            else:
                standing = "unconfirmed" if standing == "signed" else standing
                doubts[game.member_keys[key].member, standing] += positions
        for known in game.member_keys.values():
            if known.disowned:
                doubts[known.member, "disowned key"].append(known.position)
        for (member, what), places in sorted(doubts.items()):
            signers.doubts.append(Unproven(what, member, len(places), sorted(places)[:MOST_NAMED]))
        for key, declaration, author, numbers in self._witnessed:
            if (standing := witness_standing(game, key, declaration, author)) == "signed":
                self._report.witnessed += numbers
            else:
                signers.witnesses[standing] = signers.witnesses.get(standing, 0) + numbers

    def _note(self, event: Event, game: Game, deed: Deed) -> None:
        if deed.kind == "deletion" and len(event.parts) > 1:
            raise Wrong(event.position, "it deletes a post, and does more under the same signature.")
        if not is_signable(game, event.position):
            self._report.signers.earlier += 1
        elif deed.automatic and self._is_automatic(event, deed):
            self._report.signers.automatic += 1
        elif key := key_in(event):
            self._signed[key, True].append(event.position)
        else:
            self._unsigned[event.position] = deed, event.leaf
        if not deed.automatic or deed.kind != "action":
            self._post, self._import = event.one(Posted), None

    def _sign(self, position: int, game: Game, part: Signed, proving: bool) -> None:
        deed, leaf = self._unsigned.pop(part.event, (None, b""))
        if deed is None or (deed.member, deed.to) != (part.member, part.to):
            raise Wrong(position, f"event {part.event} isn't an unsigned deed of that member and audience.")
        if proving:
            message = part.message(leaf)
            _require(position, signature_problem(game, part.member, part.key, part.signature, message))
        self._signed[part.key, part.genuine].append(part.event)

    def _is_automatic(self, event: Event, deed: Deed) -> bool:
        """Whether it does only what the site does by itself. Anything more is a deed that nobody signed."""
        first, post = event.parts[0], self._post
        if not isinstance(first, Planned):
            prose = any(SLOT.sub("", segment.source).strip() for segment in event.all(Segment))
            return not prose and all(self._is_deadlines(event, each) for each in event.all(Planned))
        match command_of(event, first):
            case MarkOverdue():
                return True
            case Appear(thread=thread) if self._import:
                return (self._import.by, self._import.thread) == (deed.member, thread)
            case Appear(character=speaker, thread=thread) if post:
                return (post.member, post.speaker, post.thread) == (deed.member, speaker, thread)
            case ReleaseCall(post=answer) if post:
                return (post.member, post.post) == (deed.member, answer)
        return False

    def _is_deadlines(self, event: Event, planned: Planned) -> bool:
        """An order, or a skip that names nobody and gives no reason. An erased tag is taken for an order."""
        command, found = command_of(event, planned), self._readings.found(planned.tag)
        ordered = found.tag.verb == "overdue" if found else self._readings.typed(planned.tag) is None
        return ordered or (isinstance(command, Skip) and command == Skip(command.fight))


def _require(position: int, problem: str) -> None:
    if problem:
        raise Wrong(position, problem[0].lower() + problem[1:])
