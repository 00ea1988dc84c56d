"""What a demo script acts through: the same functions that the pages call."""

from collections.abc import Mapping

from events.game.state import Colour, ThreadSection
from events.projections.story import STORY
from events.reading.posts import SeenPost, see_posts
from events.reading.threads import find_post
from events.site import Site
from events.view import open_view
from events.writing.actions import save_form, take_action
from events.writing.colours import set_speech_colour
from events.writing.drafts import Voice
from events.writing.games import open_game, set_options
from events.writing.pages import make_page
from events.writing.posts import edit, publish
from events.writing.random_tables import set_table
from events.writing.threads import open_thread
from events.writing.writer import Actor
from forum.play.characters.roster import made_at
from forum.play.images.uploads import upload_banner, upload_portrait
from forum.play.invites.invites import accept, make_invite
from forum.play.maps.preparing import MapAnswers, prepare_map
from forum.play.maps.uploads import upload_map
from forum.play.reactions.reactions import react
from forum.web.account import Account
from rules.offer import Offer
from rules.table.decks.showing import shown_decks
from rules.views import Card


class Stage:
    """One game. People are named by their accounts, and characters by the names on their sheets."""

    def __init__(self, site: Site, accounts: Mapping[str, Account]) -> None:
        self._site, self._accounts = site, accounts
        self._game, self._gm, self._thread = "", "", 0
        self._voices: dict[str, tuple[str, Voice]] = {name: (name, Voice()) for name in accounts}

    def open(self, system: str, name: str, about: str, gm: str, *players: str, preset: str = "") -> None:
        self._game = open_game(self._site, self._accounts[gm].id, gm, name, system, about, preset=preset)
        self._gm = gm
        self._voices["Narrator"] = (gm, Voice(narrator=True))
        invite = make_invite(self.actor(gm))
        for player in players:
            accept(self._site, invite.code, self._accounts[player])

    def list_in_directory(self) -> None:
        set_options(self.actor(self._gm), public=True, earlier_public=True, recruiting=True)

    def actor(self, who: str) -> Actor:
        return Actor(self._site, self._game, self._accounts[self._voices[who][0]].id)

    def fill(self, who: str, form: str, answers: Mapping[str, object]) -> None:
        """Saves a new `character`, `ready-made` character or `npc`, or the house `rules`."""
        position = save_form(
            self.actor(who), form, 0, {field: str(answer) for field, answer in answers.items()}, partial=True
        )
        with open_view(self._site, self._game, self._accounts[who].id) as view:
            if character := made_at(view, position):
                self._voices[view.character_name(character)] = (who, Voice(character))

    def decorate(self, colour: Colour, banner: bytes) -> None:
        set_options(self.actor(self._gm), colour=colour)
        upload_banner(self.actor(self._gm), banner)

    def portray(self, who: str, speech: Colour, picture: bytes) -> None:
        character = self._voices[who][1].character
        set_speech_colour(self.actor(who), character, speech)
        upload_portrait(self.actor(who), character, picture)

    def add_passing_npc(self, name: str) -> None:
        self._voices[name] = (self._gm, Voice(npc=name))

    def add_page(self, title: str, text: str) -> None:
        make_page(self.actor(self._gm), title, _unwrapped(text))

    def react(self, post: SeenPost, **by: str) -> None:
        for who, name in by.items():
            react(self.actor(who), post.id, name, on=True)

    def add_map(self, name: str, picture: bytes, step: int) -> None:
        uploaded = upload_map(self.actor(self._gm), picture)
        prepare_map(self.actor(self._gm), MapAnswers(name, uploaded.picture, step=step, fog=False))

    def press(self, who: str, tag: str) -> None:
        take_action(self.actor(who), tag)

    def add_table(self, name: str, entries: str) -> None:
        set_table(self.actor(self._gm), 0, {"name": name, "entries": entries})

    def hand(self, who: str) -> list[str]:
        """The cards that a character holds."""
        with open_view(self._site, self._game, self.actor(who).account) as view:
            hands = (hand for deck in shown_decks(view.scene()) for hand in deck.hands if hand.name == who)
            return [card.name for hand in hands for card in hand.cards or ()]

    def thread(self, title: str, section: ThreadSection = "story") -> int:
        """Opens the thread that the next posts go in."""
        self._thread = open_thread(self.actor(self._gm), title, None, section)
        return self._thread

    def say(self, who: str, text: str) -> SeenPost:
        """Gives the post as the GM sees it."""
        post = publish(self.actor(who), self._thread, _unwrapped(text), self._voices[who][1])
        with open_view(self._site, self._game, self._accounts[self._gm].id, STORY) as view:
            return see_posts(view, [find_post(view, post)])[0]

    def roll(self, who: str, text: str) -> int:
        """Posts, and gives the value of the post's last roll."""
        return [roll for act in self.say(who, text).acts for roll in act.rolls][-1].value

    def revise(self, who: str, post: SeenPost, text: str) -> None:
        edit(self.actor(who), post.id, _unwrapped(text))

    def offers(self, who: str) -> list[Offer]:
        with open_view(self._site, self._game, self.actor(who).account) as view:
            return list(view.system.offers(view.scene(view.sender(thread=self._thread))))

    def offered(self, who: str, start: str) -> bool:
        """Whether the game is waiting on `who` for a tag that starts like this."""
        return any(offer.owed and offer.tag.startswith(start) for offer in self.offers(who))

    def cards(self) -> list[Card]:
        with open_view(self._site, self._game, self._accounts[self._gm].id) as view:
            return list(view.system.cards(view.scene()))


def _unwrapped(text: str) -> str:
    """A script's paragraphs, each on one line."""
    return "\n\n".join(" ".join(paragraph.split()) for paragraph in text.strip().split("\n\n"))
