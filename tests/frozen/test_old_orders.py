"""Release 0.2.0 wrote a deadline's tags in another way, and an erasure must still find their orders."""

from contextlib import closing

from events.log.parts import Texts
from events.settings import Settings
from events.site import Site
from events.store.log import read_event, read_head
from events.store.migrate import migrate
from events.writing.ordered_words import OrderedWords
from tests.frozen.test_campaigns import GAMES, unpacked
from tests.support.servers import environment


def test_a_deadlines_post_is_matched_with_its_orders(tmp_path):
    with closing(Site(Settings.read(environment(unpacked(tmp_path))))) as site:
        migrate(site.database)
        with site.database.read() as con:

            def words_behind(name, position):
                head = read_head(con, GAMES[name]["id"])
                places = OrderedWords(head).behind(con, read_event(con, head, position))
                found = (read_event(con, head, at).parts[number] for at, number in places)
                return [text for part in found if isinstance(part, Texts) for text in part.texts.values()]

            assert words_behind("further-long", 98) == ["with Cutlass"]
            assert words_behind("freeform-long", 124) == ["Longsword", "Goblin Slash"]
            assert words_behind("freeform-long", 118) == []
