from itertools import islice

import sqlalchemy as sa
from flask import url_for
from msgspec import Struct

from events.projections.record import RECORD, entries
from events.reading.standings import replayed_sheet
from events.view import GameView
from events.writing.actions import (
    ready_made_characters,
    review_form,
    save_form,
    saved_fields,
    take_action,
    with_defaults,
)
from events.writing.reviews import asked_sheet, review_of
from forum.play.characters.history import HistoryPage, history_page
from forum.play.characters.roster import form_name, keep_review, made_at
from forum.web.api import call
from forum.web.context import absolute, actor, view_game
from forum.web.paging import PageQuery, listed
from forum.web.refs import Ref
from rules.moves import Sender
from rules.offer import Cell, Offer
from rules.views import Form, ReadyMade, Sheet


class AnswersIn(Struct):
    answers: dict[str, str]
    """By the names of the form's fields. Those left out stay as they are, and a row goes once it is blank."""
    check: bool = False
    """Only count the points and list the problems."""
    version: str = ""


class ActionIn(Struct):
    tag: str
    version: str = ""
    """Of the character, where the tag approves its sheet or sends it back."""


class OlderQuery(Struct):
    before: str = ""


class CharacterOut(Struct):
    id: str
    number: int
    url: str
    name: str
    player: int
    status: str


class CharacterList(Struct):
    characters: list[CharacterOut]


class ReadyMadeList(Struct):
    characters: list[ReadyMade]


class SheetOut(Struct):
    character: CharacterOut
    sheet: Sheet | None
    version: str
    """For a GM, that of the sheet which waits for approval."""


class FormOut(Struct):
    form: Form
    version: str
    character: CharacterOut | None = None


class AskOut(Struct):
    """A question whose answer replaces `word` in the tag.

    With no `choices`, type one. Several can be given where there is a `joiner` to put between them, and one
    of your own, in quotation marks, where `other` isn't empty. `form` is how the answer stands in the tag,
    such as `vs {}`, and all of it goes if an `optional` one is left out.
    """

    word: str
    label: str
    choices: tuple[str, ...]
    joiner: str
    optional: bool
    other: str
    hint: str
    form: str


class OfferOut(Struct):
    """A legal action, which is `owed` if the game waits for you to take it or another of its `group`.

    Unless its `thread` is 0, post its `tag` in the thread GAME-THREAD. A `button` needs no post.
    """

    group: str
    label: str
    does: str
    """What taking it does, in a line."""
    verb: str
    tag: str
    blank: str
    """The part of the tag that has to be filled in."""
    asks: list[AskOut]
    character: int
    owed: bool
    thread: int
    button: bool
    cell: Cell | None


class SpeakerQuery(PageQuery):
    character: int = 0
    """Whom you would post as."""


class OfferList(Struct):
    offers: list[OfferOut]
    next: str | None


class EntryOut(Struct):
    time: int
    author: str
    post: str | None
    text: str
    character: int
    resource: str
    change: int
    balance: int
    override: bool


class EntryList(Struct):
    entries: list[EntryOut]
    next: str | None


@call("GET", "/games/<game:game>/characters")
def list_characters(game: str) -> CharacterList:
    """List the game's characters and NPCs."""
    with view_game(game) as seen:
        seen.preload_names()
        return CharacterList([_character_out(seen, number) for number in seen.characters])


@call("GET", "/characters/<ref:character>")
def show_character(character: Ref) -> SheetOut:
    """Get a character, with its sheet unless that is hidden."""
    with view_game(character.game, RECORD) as seen:
        sheet = replayed_sheet(seen, character.number)
        asked, review = asked_sheet(seen, character.number), review_of(seen, character.number)
        out = SheetOut(_character_out(seen, character.number), sheet, asked.version if asked else "")
    keep_review(review)
    return out


@call("GET", "/characters/<ref:character>/history")
def character_history(character: Ref, query: OlderQuery) -> EntryList:
    """List every change to a character, newest first."""
    with view_game(character.game, RECORD) as seen:
        form_name(seen, character.number)
        return entries_out(seen.id, history_page(seen, query.before, entries.c.character == character.number))


@call("GET", "/games/<game:game>/ledger")
def ledger(game: str, query: OlderQuery) -> EntryList:
    """List every change to a resource, newest first."""
    with view_game(game, RECORD) as seen:
        return entries_out(game, history_page(seen, query.before, entries.c.ledger == sa.true()))


@call("GET", "/games/<game:game>/ready-made")
def list_ready_made(game: str) -> ReadyMadeList:
    """List the ready-made characters that this game allows, each with answers for the `character` form."""
    with view_game(game) as seen:
        return ReadyMadeList(ready_made_characters(seen))


@call("GET", "/games/<game:game>/forms/<code:name>")
def show_form(game: str, name: str) -> FormOut:
    """Get the form for a new `character`, `ready-made` character or `npc`, or for the house `rules`."""
    with view_game(game) as seen:
        return _form_out(seen, name, 0)


@call("POST", "/games/<game:game>/forms/<code:name>")
def send_form(game: str, name: str, body: AnswersIn) -> FormOut:
    """Check or save a new character or NPC, or the house rules."""
    return _send(game, name, 0, body)


@call("GET", "/characters/<ref:character>/form")
def show_character_form(character: Ref) -> FormOut:
    """Get the form that changes a character."""
    with view_game(character.game) as seen:
        return _form_out(seen, form_name(seen, character.number), character.number)


@call("POST", "/characters/<ref:character>/form")
def send_character_form(character: Ref, body: AnswersIn) -> FormOut:
    """Check or save a change to a character."""
    with view_game(character.game) as seen:
        name = form_name(seen, character.number)
    return _send(character.game, name, character.number, body)


@call("GET", "/games/<game:game>/actions")
def list_actions(game: str, query: PageQuery) -> OfferList:
    """List the actions that are legal for you now, each with its tag."""
    with view_game(game) as seen:
        return _offers_out(seen, seen.sender(), query)


@call("GET", "/threads/<ref:thread>/actions")
def list_thread_actions(thread: Ref, query: SpeakerQuery) -> OfferList:
    """List the actions that this thread's reply box offers you, with the attacks of a fight in it."""
    with view_game(thread.game) as seen:
        return _offers_out(
            seen, seen.sender(thread=seen.thread(thread.number).id, speaker=query.character), query
        )


@call("POST", "/games/<game:game>/actions", 204)
def act(game: str, body: ActionIn) -> None:
    """Take an action that draws no dice, without a post."""
    take_action(actor(game), body.tag, body.version)


def entries_out(game: str, history: HistoryPage) -> EntryList:
    lines, older = history
    found = [
        EntryOut(line.time, line.author, str(Ref(game, line.post)) if line.post else None, *line[4:10])
        for line in lines
    ]
    return EntryList(found, absolute(older) if older else None)


def _send(game: str, name: str, character: int, body: AnswersIn) -> FormOut:
    if body.check:
        with view_game(game) as seen:
            saved = saved_fields(seen, name, character)
            answers = (
                saved.completed(body.version, body.answers)
                if saved
                else with_defaults(seen, name, body.answers)
            )
            version = body.version or (saved.version if saved else "")
            return FormOut(review_form(seen, name, character, answers), version)
    position = save_form(actor(game), name, character, body.answers, body.version, partial=True)
    with view_game(game) as seen:
        character = character or made_at(seen, position)
        return _form_out(seen, form_name(seen, character) if character else name, character)


def _form_out(seen: GameView, name: str, character: int) -> FormOut:
    form, saved = review_form(seen, name, character, None), saved_fields(seen, name, character)
    return FormOut(
        form, saved.version if saved else "", _character_out(seen, character) if character else None
    )


def _offers_out(seen: GameView, sender: Sender, query: PageQuery) -> OfferList:
    offers = seen.system.offers(seen.scene(sender)) if seen.reader.plays else ()
    here = (each for each in offers if not sender.thread or each.thread in (0, sender.thread))
    return listed(OfferList, map(_offer_out, islice(here, query.skip or 0, None)), query)


def _offer_out(offer: Offer) -> OfferOut:
    asks = [
        AskOut(a.word, a.label, a.options, a.joiner, a.optional, a.other, a.hint, a.form) for a in offer.asks
    ]
    marks = offer.character, offer.owed, offer.thread, offer.button, offer.cell
    return OfferOut(offer.group, offer.label, offer.does, offer.verb, offer.tag, offer.blank, asks, *marks)


def _character_out(seen: GameView, number: int) -> CharacterOut:
    found, ref = seen.state.table.characters[number], Ref(seen.id, number)
    url = absolute(url_for("characters.show", character=ref))
    return CharacterOut(str(ref), number, url, seen.character_name(number), found.player, found.status)
