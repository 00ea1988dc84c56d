"""The component of random tables, and its tags: `[table Weather]`, `[table new …]` and `[table remove …]`."""

from collections.abc import Collection, Iterator
from types import MappingProxyType

from rules.component import Component
from rules.moves import Command
from rules.offer import TITLE, Ask, Offer
from rules.refusal import Refused
from rules.state import Table
from rules.table.random_tables.rolling import RollOnTable
from rules.table.random_tables.saving import MOST_TABLES, RemoveRandomTable, save_table
from rules.table.random_tables.showing import table_names
from rules.table.random_tables.table import RANDOM_TABLES, held_tables
from rules.table.tags.lists import typed_list
from rules.table.tags.menu import Menu
from rules.table.tags.reader import TagReader, typed
from rules.texts import Name, say

_WORDS = ("new", "add", "remove", "delete")
_ENTRIES = Ask("ENTRIES", "Its entries", hint="Such as 1-4 Sun; 5-6 Rain. The Tables page takes a long list.")


def read_table(reader: TagReader) -> Command:
    reader.table.require_whole()
    scene, names = reader.scene, table_names(reader.scene)
    # The second reading is for `[table new Year: …]`, in a game that has a table named “New”.
    if not (reader.next in _WORDS and reader.fork(2)) and (id := reader.maybe(names)) is not None:
        return _read_roll(reader, id)
    if reader.take("new", "add"):
        name, entries = reader.text(), reader.label_text()
        if not entries:
            raise Refused(
                "List the entries after a colon.", f"[table new {typed(name) or 'NAME'}: Sun; Rain]"
            )
        return save_table(scene, name, typed_list(entries), reader.sender.audience)
    if reader.take("remove", "delete"):
        return RemoveRandomTable(reader.one_of(names, "table"), comment=reader.label())
    if not names:
        raise Refused("There is no random table to roll on. A GM can add one, on the game's Tables page.")
    return _read_roll(reader, reader.one_of(names, "table"))


def _read_roll(reader: TagReader, id: int) -> Command:
    modifier = reader.number() if reader.signed else 0
    if not reader.done and (reader.next.isdigit() or reader.next.startswith("x")):
        reader.refuse("a sign before a modifier, and one tag for each roll,")
    return RollOnTable(id, modifier, reader.label())


class RandomTables(Component):
    partitions = (RANDOM_TABLES,)
    verbs = MappingProxyType({"table": read_table})

    def offers(self, menu: Menu) -> Iterator[Offer]:
        if menu.owed_only:
            return
        names = table_names(menu.scene)
        for name in names.values():
            yield Offer("Tables", name, "table", (typed(name),), does="Rolls for an entry of the table.")
        if menu.gm and len(names) < MOST_TABLES:
            yield Offer(
                "Tables",
                "Add a short table",
                "table",
                ("new", TITLE.but(form='"{}"')),
                note=_ENTRIES,
                does="Saves a list to roll on later.",
            )

    def live_names(self, table: Table, gone: Collection[int]) -> Iterator[Name]:
        return (say(each.name) for each in held_tables(table).values())
