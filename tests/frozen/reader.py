"""What a GM reads of a frozen game, through the API."""

from events.log.parts import Text
from forum.app import create_app
from forum.people.accounts import credentials
from forum.people.accounts.accounts import account_named
from tests.support.logs import finish_work, logged

LISTS = ("characters", "conflicts", "items", "decks", "tables", "polls", "clocks", "pages", "calls")
TYPED = ("name", "title", "question")


class Reader:
    def __init__(self, site, name):
        token = credentials.issue(site, account_named(site, name), "token")
        self.site, self._client = site, create_app(site).test_client()
        self._client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {token}"

    def get(self, path):
        return self._client.get(path)

    def listed(self, game, call, key, *fields):
        found, url = [], f"/api/games/{game}/{call}"
        while url:
            page = self.get(url).json
            found += [[item.get(field) for field in fields] for item in page[key]]
            url = page.get("next")
        return found

    def facts(self, game):
        """Only what no later release may change, so no wording of the site's own."""
        finish_work(self.site, game)
        return {
            "texts": [part.text for event in logged(self.site, game) for part in event.all(Text)],
            "threads": self.listed(game, "threads", "threads", "id", "title"),
            "characters": self.listed(game, "characters", "characters", "number", "name", "player"),
            "rolls": self.listed(game, "rolls", "rolls", "number", "faces", "value"),
            "ledger": self.listed(game, "ledger", "entries", "character", "change", "balance"),
        }

    def values(self, game):
        """Every number, switch and typed name on the table, by its path. Later releases may add to them."""
        finish_work(self.site, game)
        found = {}
        for name in LISTS:
            answer = self.get(f"/api/games/{game}/{name}")
            assert answer.status_code == 200, (name, answer.text)
            found.update(_leaves(name, answer.json))
        for (each,) in self.listed(game, "characters", "characters", "id"):
            sheet = self.get(f"/api/characters/{each}").json["sheet"]
            found.update(_leaves(f"meters of {each}", sheet["meters"]))
        return found


def _leaves(path, value):
    if isinstance(value, dict | list):
        for step, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _leaves(f"{path}/{step}", inner)
    elif isinstance(value, int) or (isinstance(value, str) and path.rpartition("/")[2] in TYPED):
        yield path, value
