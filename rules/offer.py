"""An action that is legal now, as a verb and its parameters, and the one printer of its tag."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from rules.refusal import Refused

# A bracket would end the tag early.
_ROUNDED = str.maketrans("[]", "()")


class Ask(Struct, frozen=True):
    """A parameter that the member has yet to give."""

    word: str
    """In capitals, so that it stands out where the tag is typed unfinished."""
    label: str
    choices: Sequence[str] | Callable[[], Iterable[str]] = ()
    """Each as a tag should hold it. With none, the answer is typed. A function is called for a dialog."""
    joiner: str = ""
    """What goes between the choices, where several may be taken."""
    optional: bool = False
    other: str = ""
    """Invites one more answer beside the choices, which is put in quotation marks."""
    hint: str = ""
    form: str = "{}"
    """How the answer is printed, such as `vs {}`. All of it goes if there is none."""

    @property
    def options(self) -> tuple[str, ...]:
        return tuple(self.choices() if callable(self.choices) else self.choices)

    def but(self, **changes: Any) -> "Ask":
        return replace(self, **changes)


WHY = Ask("WHY", "Why")
NUMBER = Ask("NUMBER", "Number", hint="Such as 2, or -1.")
TITLE = Ask("TITLE", "Its name")


class Cell(Struct, frozen=True):
    """An offer's place in a grid. Every row of a group's grid has the same columns, in the same order."""

    row: str
    column: str
    text: str


class _Explained(Struct, frozen=True, kw_only=True):
    does: str
    """What taking it does, in a line that a new player can follow. Neighbours with the same line share it."""

    def __post_init__(self) -> None:
        if not self.does.strip():
            raise ValueError("An offer has to say what it does.")


class Offer(_Explained, frozen=True):
    """Every string is spelled out for its reader."""

    group: str
    label: str
    verb: str
    parameters: tuple[str | Ask, ...] = ()
    card: int = 0
    """The conflict that the tag names."""
    actor: str = ""
    """Named in the tag, so that it works whoever the post is written as."""
    note: Ask | None = None
    """The label or the reason, after the colon."""
    character: int = 0
    owed: bool = False
    """The game is waiting for this member to take this action or another of its group."""
    thread: int = 0
    """Where it belongs, if that matters."""
    button: bool = False
    """Draws no dice and needs no story, so the character's page may take it without a post."""
    cell: Cell | None = None
    usual: bool = False
    """A common way to take a turn. One of these is kept in sight while its group is owed."""
    closing: bool = False
    """Ends a turn that the `usual` offers of its group leave open, and so is taken along with one."""
    boost: bool = False
    """Spends something to better the character's rolls, and so is shown beside them."""
    anchor: str = "turn"
    """The part of its thread's page at which someone who owes it can act."""
    task: str = ""
    """What is owed, where the name of its group doesn't say."""
    members: tuple[int, ...] = ()
    """Those of a mob, for all of whom it acts."""

    @property
    def asks(self) -> list[Ask]:
        return [each for each in (*self.parameters, self.note) if isinstance(each, Ask)]

    @property
    def tag(self) -> str:
        """With each question's word standing for its answer."""
        return self._printed(lambda ask: ask.word)

    @property
    def blank(self) -> str:
        """The part of `tag` from its first question to its last."""
        marked = self._printed(lambda ask: f"\0{ask.word}\0").split("\0")
        return "".join(marked[1:-1])

    def answered(self, answers: Sequence[Sequence[str]]) -> str:
        """The finished tag. `answers` has what was chosen or typed for each of `asks`."""
        given = iter(answers)

        def answer(ask: Ask) -> str:
            tidied = [
                each for each in (" ".join(one.translate(_ROUNDED).split()) for one in next(given)) if each
            ]
            if not tidied and not ask.optional:
                raise Refused(f"“{ask.label}” needs an answer.")
            return ask.joiner.join(tidied if ask.joiner else tidied[:1])

        return self._printed(answer)

    def _printed(self, answer: Callable[[Ask], str]) -> str:
        def word(parameter: str | Ask) -> str:
            if isinstance(parameter, str):
                return parameter
            return parameter.form.format(given) if (given := answer(parameter)) else ""

        words = [
            *map(word, self.parameters),
            self.card and f"#{self.card}",
            self.actor and f"as {self.actor}",
        ]
        head = self.verb + "".join(each if each[0] in ":," else f" {each}" for each in words if each)
        note = word(self.note) if self.note else ""
        return f"[{head}: {note}]" if note else f"[{head}]"


def turns_among(offers: Iterable[Offer]) -> list[Offer]:
    """The first owed offer of each group. A mob's turn stands for those of its members."""
    first: dict[tuple[str, int, int], Offer] = {}
    for offer in (each for each in offers if each.owed):
        first.setdefault((offer.group, offer.thread, offer.character), offer)
    in_mobs = {(offer.card, member) for offer in first.values() for member in offer.members}
    return [offer for offer in first.values() if (offer.card, offer.character) not in in_mobs]
