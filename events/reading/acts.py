"""A tag and its rolls, with everything taken out that the reader may not see."""

from collections.abc import Iterator

from msgspec import Struct

from events.game.keyring import KeyStanding, deed_standing, witness_standing
from events.log.parts import first_text_id
from events.projections.acts import Act, ActStatus, Trust, WordedRoll, WordedThrow
from events.reading.strikes import SeenStrike, see_strikes, turns_last, unused_rolls
from events.view import GameView
from rules.roll import Critical
from rules.table.rolls.voiding import is_void
from rules.texts import TextId, texts_in


class PresentOutcome(Struct, frozen=True):
    """Of a roll that was amended or corrected."""

    outcome: str
    passed: bool | None
    how: str
    event: int
    """The position of the event that gave it, for the browser to check."""


class SeenRoll(Struct, frozen=True):
    number: int
    formula: str
    label: str
    throws: tuple[WordedThrow, ...]
    faces: tuple[int, ...]
    value: int
    outcome: str
    passed: bool | None
    ruled_void: bool
    unused: bool = False
    """It fell only in case it was wanted, as damage does before a miss."""
    critical: Critical | None = None
    """It belongs to the first outcome, so a roll that has a `present` one has none."""
    present: PresentOutcome | None = None


class Note(Struct, frozen=True):
    text: str
    override: bool
    routine: bool
    in_strike: bool = False
    """One of the act's `strikes` says the same in brief."""
    notable: bool = False
    """It stays in sight. The rest is bookkeeping, but for what is `history`."""
    history: bool = False
    """It tells how one of the act's own rolls came by its present outcome."""


class SeenAct(Struct, frozen=True):
    event: int
    source: str
    """The tag as typed."""
    says: str
    number: int
    """Its first roll number; 0 if it draws no dice."""
    numbers: int
    trust: Trust
    status: ActStatus
    suspect: bool
    sealed: bool
    """This reader may not see its dice."""
    secret: bool
    """This reader may see it, but the whole thread may not."""
    actor: str
    rolls: tuple[SeenRoll, ...]
    lapsed: str
    notes: tuple[Note, ...]
    strikes: tuple[SeenStrike, ...] = ()
    explanation: str = ""
    """What it `says`, less what its `rolls` show by themselves."""
    mismatches: tuple[str, ...] = ()
    """Where typed numbers aren't those of the sheet."""
    passed_on: bool = False
    """A nonce that it waited for was given up."""
    comment: str = ""
    added: bool = False
    """In an edit."""
    removed: bool = False
    """An edit took the tag out of the text."""
    witness: KeyStanding = "signed"
    """Of its witness's key, once a witnessed roll has fallen."""
    voiding: KeyStanding = "signed"
    """Of its void, if it has one that could have been signed."""

    @property
    def kind(self) -> str:
        """Its `trust`, but a roll is called witnessed only under a key that can be trusted."""
        return self.trust if self.witness == "signed" else f"{self.witness} witness"

    @property
    def deciding(self) -> dict[int, SeenStrike]:
        """The strikes that a roll decided, by its place in `rolls`."""
        return {strike.roll: strike for strike in self.strikes if strike.roll is not None}

    @property
    def news(self) -> list[Note]:
        """The notes worth showing: that someone has acted is news only while their dice are sealed."""
        return [note for note in self.notes if not (self.rolls and note.routine)]

    @property
    def bookkeeping(self) -> list[Note]:
        return [note for note in self.news if not (note.notable or note.history or note.in_strike)]

    @property
    def is_bookkeeping(self) -> bool:
        """It has nothing that stays in sight."""
        return not (
            self.number
            or self.lapsed
            or self.mismatches
            or self.strikes
            or any(note.notable for note in self.notes)
        )


def see_act(view: GameView, act: Act, thread: int, *, number: int = 0) -> SeenAct | None:
    """None if nothing of it is for this reader. Give `number` where `act` holds only that number's rolls."""
    sees = view.reader.sees
    source = view.spell(first_text_id(act.event, act.tag))
    told, is_open = turns_last([entry for to, entry in act.told if sees(to)]), sees(act.dice_to)
    # Verdicts name rolls by their places in the whole tag.
    strikes, briefed = see_strikes(view, told, act.number) if is_open and not number else ((), set())
    unused, skipped = unused_rolls(told, act.number), number - act.number if number else 0
    present = {
        entry.overrules: PresentOutcome(
            view.phrase(now.outcome), now.passed, now.how, act.rescored_at[entry.overrules]
        )
        for entry in told
        if (now := entry.rescore)
        and entry.overrules in act.rescored_at
        and not is_void(view.state.table, entry.overrules)
    }
    notes = tuple(
        Note(
            view.phrase(entry.text),
            entry.override,
            entry.routine,
            in_strike=at in briefed,
            notable=entry.notable or bool(entry.overrules),
            history=entry.overrules in present,
        )
        for at, entry in enumerate(told)
    )
    if not (act.numbers or source or notes):
        return None
    last = act.number + act.numbers - 1
    rolls = tuple(
        see_roll(view, roll, own, unused=skipped + index in unused, present=present.pop(own, None))
        for index, roll in enumerate(act.rolls if is_open else ())
        for own in [number or min(act.number + index, last)]
    )
    says = explanation = view.phrase(act.says) if sees(act.says_to) else ""
    if says and rolls and act.beside_dice is not None:
        explanation = view.phrase(act.beside_dice)
    return SeenAct(
        event=act.event,
        source=source,
        says=says,
        number=number or act.number,
        numbers=1 if number else act.numbers,
        trust=act.trust,
        status=act.status,
        suspect=act.suspect,
        sealed=not is_open,
        secret=is_open and not view.bystander(thread).sees(act.dice_to),
        actor=view.character_name(act.actor) if is_open and act.actor else "",
        rolls=rolls,
        lapsed=view.phrase(act.lapsed) if is_open else "",
        notes=notes,
        strikes=strikes,
        passed_on=bool(act.numbers) and act.event in view.state.game.passed_on,
        mismatches=tuple(
            dict.fromkeys(view.phrase(text) for text, to in act.mismatches_of(number) if sees(to))
        ),
        explanation=explanation,
        comment=view.spell(act.comment) if act.comment else "",
        witness=witness_standing(view.state.game, act.witness_key, act.event, act.author)
        if (act.trust, act.status) == ("witnessed", "done")
        else "signed",
        voiding=deed_standing(view.state.game, act.voiding.key, act.voiding.genuine)
        if act.voiding
        else "signed",
    )


def see_roll(
    view: GameView,
    roll: WordedRoll,
    number: int,
    *,
    unused: bool = False,
    present: PresentOutcome | None = None,
) -> SeenRoll:
    throws = tuple(WordedThrow(throw.dice, view.phrase(throw.note)) for throw in roll.throws)
    label, outcome = view.spell(roll.label), view.phrase(roll.outcome)
    void = is_void(view.state.table, number)
    return SeenRoll(
        number,
        roll.formula,
        label,
        throws,
        roll.faces,
        roll.value,
        outcome,
        roll.passed,
        void,
        unused,
        None if present else roll.critical,
        present,
    )


def texts_of(act: Act) -> Iterator[TextId]:
    """Enough of the texts that `see_act` spells to fetch them all beforehand."""
    yield first_text_id(act.event, act.tag)
    yield from [act.comment] if act.comment else ()
    yield from texts_in(" ".join([act.says, *(entry.text for _, entry in act.told)]))
