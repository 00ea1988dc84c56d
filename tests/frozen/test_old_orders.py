"""Release 0.2.0 wrote a deadline's tags in another way, and an erasure must still find their orders."""

from contextlib import closing

from events.log.parts import Texts, position_of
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

            def orders_behind(name, position):
                head, asked = read_head(con, GAMES[name]["id"]), set()
                OrderedWords(head).repeats_in(con, read_event(con, head, position), asked.add, ())
                parts = (
                    part for at in map(position_of, asked) for part in read_event(con, head, at).all(Texts)
                )
                return {part.texts[text] for part in parts for text in asked & part.texts.keys()}

            assert orders_behind("further-long", 98) == {"with Cutlass"}
            assert orders_behind("freeform-long", 124) == {"Longsword", "Goblin Slash"}
            assert orders_behind("freeform-long", 118) == set()
