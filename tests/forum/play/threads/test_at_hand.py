"""What stands around a thread's posts is drawn without other players' rolls, and is the same for that."""

import pytest

from events.reading.at_hand import at_hand
from events.reading.stamps import scene_stamp
from events.view import open_view
from rules.registry import SYSTEMS
from rules.table.rolls.attempt import held_attempts
from tests.support import campaigns
from tests.support.cast import add_character
from tests.support.logs import number
from tests.support.people import Table


def shown(view, thread):
    scene, system = view.scene(view.sender(thread=thread)), view.system
    offers = [(each.group, each.label, each.tag, each.owed) for each in system.offers(scene)]
    return offers, list(system.cards(scene)), [system.sheet(scene, each) for each in view.characters]


@pytest.mark.parametrize("system", SYSTEMS)
def test_offers_cards_and_sheets_need_only_what_is_at_hand(app, system):
    table, left_out = Table.of(app, system), []

    def compare():
        for person in (table.gale, table.ann, table.bo):
            with open_view(table.site, table.game, person.account.id) as view:
                views = view, at_hand(view)
                whole, narrowed = (shown(each, number(table.thread)) for each in views)
                assert narrowed == whole
                whole, narrowed = (len([*held_attempts(each.state.table)]) for each in views)
                left_out.append(whole - narrowed)

    campaigns.play(table, system, 3, 80, compare)
    assert any(left_out) or system in ("freeform", "firan")  # These keep no roll outside a conflict.


def test_a_roll_changes_the_scene_only_for_its_player_and_the_gm(fursona):
    def stamps():
        for person in (fursona.gale, fursona.ann, fursona.bo):
            with open_view(fursona.site, fursona.game, person.account.id) as view:
                yield scene_stamp(view)

    mara = add_character(fursona, fursona.ann, "Mara")
    fursona.ann.post(fursona.thread, "[roll Athletics + Physical]", character=mara)
    before = list(stamps())
    fursona.ann.post(fursona.thread, "[roll Athletics + Physical]", character=mara)
    assert [old == new for old, new in zip(before, stamps(), strict=True)] == [False, False, True]
