"""Reads and plans the commands of one event, in order. A preview does exactly this, and logs nothing."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from msgspec import json
from msgspec.structs import replace

from events.game.deciding import TagRun, padding
from events.game.holding import held_roll
from events.game.replay import replay
from events.game.state import Game, State
from events.log.event import Event
from events.log.parts import Facts, Part, Texts, first_text_id
from events.log.sizes import share_of_limit
from events.store.log import read_event
from events.view import GameView
from rules import play
from rules.audience import Audience, either, key
from rules.dice import check_load
from rules.dice.limits import MOST_ROLLS
from rules.moves import Command, Sender
from rules.refusal import Refused
from rules.scene import Scene
from rules.state import Table
from rules.table.conflicts.state import open_seals
from rules.table.polls.poll import held_polls
from rules.table.polls.voting import CastVote
from rules.table.sheets.naming import LONGEST_NAME
from rules.texts import NO_TEXT, Phrase, TextId, spell_out

_LARGEST_SHARE = 0.8
"""Of the limit on an event. The rest is for a post's text, and the seals."""


class PlannedTag(NamedTuple):
    tag: int
    declared: play.Declared
    parts: list[Part]
    scene: Scene
    """As the tag was read."""

    @property
    def says(self) -> str:
        """How it was read or, failing that, the first thing that it does. Later ones may lift a seal."""
        move, table = self.declared.move, self.scene.table
        if move.command and (says := move.command.says(table, move)):
            return self.scene.phrase(says)
        return next(self.entries, "Nothing changes.")

    @property
    def entries(self) -> Iterator[str]:
        told = replay(State(0, Game(), self.scene.table), Event(0, 0, b"", self.parts)).told
        return (self.scene.phrase(each.entry.text) for each in told if self.scene.sees(each.to))


class Planner:
    def __init__(self, view: GameView) -> None:
        self._view = view
        self._table = view.state.table
        self._number = view.state.game.rolls + 1
        self._texts = texts = dict[TextId, str]()
        # Not a method, which its scenes would hold in a cycle, and with it a writer's dice.
        self._spell: Callable[[TextId], str] = lambda text: texts.get(text) or view.spell(text)
        self._rolls = 0
        self._formulas: list[str] = []
        self._unsealed = False
        self._share = 0.0
        self.lines: list[PlannedTag] = []

    def add(self, tag: int, source: str, sender: Sender, read: Callable[[Scene], Command]) -> None:
        """Raises `Refused`, spelled out for the visitor."""
        if self._unsealed and not sender.gm:
            # Whether this one is legal would give away what the seal hid, in a mere preview.
            raise Refused(
                "The tag before this one is the last action awaited. Post that first, and see how it goes."
            )
        scene = self._view.scene(replace(sender, number=self._number), self._table)
        scene.first_text_id, scene.lookup = first_text_id(self._view.state.size, tag), self._spell
        run = TagRun(self._table, tag, scene.sender)
        try:
            scene.store_text(source)
            command = read(scene)
            self._require_none_held(sender, command)
            self._require_poll_reachable(command)
            declared = run.declare(command, self._view.state.game)
            if not self._rolls and not declared.move.rolls:
                run.resolve_at_once(declared.move)
        except Refused as refusal:
            refusal.message, refusal.fixes = (
                scene.phrase(refusal.message),
                (*map(scene.phrase, refusal.fixes),),
            )
            raise
        self._rolls += declared.move.rolls
        self._formulas += declared.formulas
        if self._rolls > MOST_ROLLS:
            raise Refused(f"A post can hold {MOST_ROLLS} rolls at most.")
        if declared.formulas and len(self._formulas) > len(declared.formulas):
            check_load(self._formulas)
        self._unsealed = not open_seals(self._table) <= open_seals(run.table)
        self._table, self._number = run.table, self._number + declared.numbers
        self._texts |= {number: new.text for number, new in scene.new_texts.items()}
        facts = [part for part in run.parts if isinstance(part, Facts)]
        head = [part for part in run.parts if not isinstance(part, Facts)]
        parts = [
            *head,
            *_text_parts(scene, declared),
            *facts,
            *(padding(tag, facts) if declared.sealed else ()),
        ]
        self._require_room(parts)
        self.lines.append(PlannedTag(tag, declared, parts, scene))

    @property
    def table(self) -> Table:
        """As the plans so far leave it."""
        return self._table

    def phrase(self, phrase: Phrase) -> str:
        """With the names that the plans so far have brought in."""
        return spell_out(phrase, self._spell)

    def parts(self) -> list[Part]:
        return [part for line in self.lines for part in line.parts]

    def _require_room(self, parts: list[Part]) -> None:
        """A short tag can log a great deal, as `[mob]` does of a long sheet."""
        self._share += share_of_limit(json.encode(json.encode(parts).decode()))
        if self._share > _LARGEST_SHARE:
            raise Refused("This changes too much at once. Do it in smaller steps, or over several posts.")

    def _require_none_held(self, sender: Sender, command: Command) -> None:
        view = self._view
        if number := held_roll(
            view.state.game, sender, command, lambda at: read_event(view.con, view.head, at)
        ):
            raise Refused(
                f"Your roll {number} changes the game, so its dice have to fall before you use another tag. "
                "Open this site in the browser that posted it, or finish it from the roll's page."
            )

    def _require_poll_reachable(self, command: Command) -> None:
        """A vote can come from a button or from another thread, and the rules don't know what is closed."""
        poll = held_polls(self._table).get(command.poll) if isinstance(command, CastVote) else None
        if poll and self._view.is_shut_out_of(poll.thread):
            raise Refused("This poll's thread is closed. A GM can reopen it.")


def _text_parts(scene: Scene, declared: play.Declared) -> list[Part]:
    """Long texts are prose, and go apart from the names so that they can be erased without them."""
    others, command = dict(scene.new_texts), declared.move.command
    # The tag as typed names the sources of its dice, so it is as hidden as they are. So is its comment.
    own = (scene.first_text_id, command.comment if command else NO_TEXT)
    typed = {number: others.pop(number).text for number in own if number}
    typed_to = either(declared.command_audience, key("member", scene.sender.member))
    grouped: dict[tuple[Audience, bool], dict[TextId, str]] = {}
    if declared.sealed:  # Or the number of parts would tell a labelled tag from a bare one.
        grouped = {(declared.tag_audience, False): {}, (declared.tag_audience, True): {}}
    for number, (text, audience, prose) in others.items():
        apart = prose or len(text) > LONGEST_NAME
        grouped.setdefault((audience or declared.tag_audience, apart), {})[number] = text
    return [Texts(typed_to, typed), *(Texts(to, texts) for (to, _), texts in grouped.items())]
