"""Makes a whole system of a rulebook, by adding all that the systems share."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any

from rules.moves import Command, S
from rules.scene import Scene
from rules.system import System
from rules.table import overrides, sessions
from rules.table.characters import approval, mobs, roster
from rules.table.characters import offers as character_offers
from rules.table.characters.builder import character_form
from rules.table.conflicts import deadlines, ending, joining, orders
from rules.table.conflicts import offers as conflict_offers
from rules.table.conflicts.cards import cards
from rules.table.menu import Menu
from rules.table.reader import Reader, read
from rules.table.rolls import amending, correcting, plain, voiding
from rules.table.rolls import offers as roll_offers
from rules.table.rulebook import Rulebook, book_of, shelve
from rules.table.sheets.house import house_form
from rules.table.sheets.view import sheet
from rules.views import Offer

Verbs = Mapping[str, Callable[[Reader[Any]], Command[Any]]]

VERBS: Verbs = {
    "roll": plain.read_plain,
    "session": sessions.read_session,
    "approve": approval.read_approve,
    "reject": approval.read_reject,
    "withdraw": approval.read_withdraw,
    "rename": roster.read_rename,
    "show": roster.read_show,
    "hide": roster.read_show,
    "hand": roster.read_hand,
    "retire": roster.read_retire,
    "recall": roster.read_recall,
    "mob": mobs.read_mob,
    "award": overrides.read_award,
    "take": overrides.read_award,
    "set": overrides.read_set,
    "void": voiding.read_void,
    "reveal": voiding.read_reveal,
    "correct": correcting.read_correct,
}
AMENDING_VERBS: Verbs = {"pass": amending.read_pass, "close": amending.read_pass}
CONFLICT_VERBS: Verbs = {
    "join": joining.read_join,
    "flee": joining.read_flee,
    "target": joining.read_target,
    "consequence": ending.read_consequence,
    "confirm": ending.read_confirm,
    "end": ending.read_end,
    "order": orders.read_order,
    "overdue": orders.read_overdue,
    "deadline": deadlines.read_deadline,
}


def system_of(book: Rulebook[S]) -> System[S]:
    shelve(book)
    verbs = {
        **VERBS,
        **(AMENDING_VERBS if book.amendable else {}),
        **(CONFLICT_VERBS if book.has_conflicts else {}),
        **book.verbs,
    }
    return System(
        key=book.key,
        name=book.name,
        blurb=book.blurb,
        package=type(book).__module__.rpartition(".")[0],
        revision=book.revision,
        conflict_noun=book.conflict_noun,
        start=book.start,
        verbs={verb: partial(read, verb=reads) for verb, reads in verbs.items()},
        forms={"character": character_form, "npc": partial(character_form, npc=True), "rules": house_form},
        sheet=sheet,
        cards=lambda scene: [*cards(scene), *book.cards(scene)],
        offers=_offers,
        called_roll=lambda scene: roll_offers.called_roll(Menu(scene)),
        called_with=book.called_with,
        deadlines=deadlines.deadlines,
    )


def _offers(scene: Scene[Any]) -> Iterator[Offer]:
    menu = Menu(scene)
    yield from book_of(scene.state).offers(menu)
    yield from conflict_offers.offers(menu)
    if not scene.owed_only:
        yield from roll_offers.offers(menu)
        yield from sessions.offers(menu)
    yield from character_offers.offers(menu)
