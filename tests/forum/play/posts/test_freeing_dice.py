"""A server seldom collects garbage, and one post's dice can take 80 MB."""

import gc

from rules.roll import Throw


def test_no_cycle_keeps_a_posts_dice_in_memory(table):
    def throws():
        return sum(type(each) is Throw for each in gc.get_objects())

    gc.collect()
    gc.disable()
    try:
        before = throws()
        table.ann.post(table.thread, "[roll 3d6]")
        assert throws() == before
    finally:
        gc.enable()
