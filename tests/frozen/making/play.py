"""One game of the site that is to be frozen. Its dice are real, so a script can't count on how they fall."""

from dataclasses import dataclass
from types import SimpleNamespace

from events.store.tables import games
from events.view import open_view
from events.writing.actions import save_form
from events.writing.deadlines import carry_out_deadline
from events.writing.posts import publish
from tests.frozen.contents import SHARED, types_in
from tests.support.cast import add_character
from tests.support.logs import number
from tests.support.people import Table

MOST_TRIES = 60


@dataclass
class Play(Table):
    clock: SimpleNamespace

    @classmethod
    def begin(cls, people, clock, name, system, **more):
        gale, *players = people
        game = gale.api("POST", "/games", name=name, system=system, **more)["id"]
        code = gale.api("POST", f"/games/{game}/invites")["code"]
        for player in players:
            player.api("POST", f"/invites/{code}")
        thread = gale.api("POST", f"/games/{game}/threads", title="The road")["id"]
        return cls(game, thread, *people, clock)

    @property
    def home(self):
        return f"/games/{self.game}"

    def view(self, who="gale"):
        return open_view(self.site, self.game, getattr(self, who).account.id)

    def cast(self, who, name, answers, **how):
        return add_character(self, getattr(self, who), name, **how, **_typed(answers))

    def fill(self, who, form, answers, character=0):
        save_form(getattr(self, who).actor(self.game), form, character, _typed(answers), partial=True)

    def say(self, script):
        """Each line is an author and a post. ROLL is the latest roll, and CARD the latest fight."""
        for line in script.strip().splitlines():
            who, text = line.strip().split(": ", 1)
            if "ROLL" in text or "CARD" in text:
                with self.view() as view:
                    card = max(view.system.card_ids(view.state.table), default=0)
                    text = text.replace("ROLL", f"#{view.state.game.rolls}").replace("CARD", f"#{card}")
            self.publish(who, text)

    def publish(self, who, text):
        self.clock.now += 60
        publish(getattr(self, who).actor(self.game), number(self.thread), text)

    def wait(self, hours):
        self.clock.now += hours * 3600
        carry_out_deadline(self.site, self.game)

    def lacks(self, *types):
        """Yields until the log has them all. If it gives up, the freeze names what is missing."""
        for _ in range(MOST_TRIES):
            if set(types) <= types_in(self.site, games.c.id == self.game)[SHARED]:
                return
            yield

    def offered(self, who, verb):
        with self.view(who) as view:
            offers = view.system.offers(view.scene(view.sender(thread=number(self.thread))))
            return next((offer for offer in offers if offer.verb == verb), None)

    def take(self, who, verb):
        """Takes the first such offer, if there is one, with the first of any choices."""
        if offer := self.offered(who, verb):
            self.publish(who, offer.answered([ask.options[:1] for ask in offer.asks]))

    def end_fights(self):
        with self.view() as view:
            live = [card.id for card in view.system.cards(view.scene()) if not card.over]
        for card in live:
            self.publish("gale", f"[end #{card}: dusk]")


def _typed(answers):
    return {field: str(answer) for field, answer in answers.items()}
