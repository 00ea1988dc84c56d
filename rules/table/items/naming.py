"""Which names are the same thing, and a pack's things as one reader knows them."""

import re
from functools import lru_cache

from msgspec import Struct

from rules.audience import TABLE
from rules.names import fold, plain
from rules.refusal import Refused
from rules.scene import Scene
from rules.table.items.pack import LONGEST_NOTE, NO_NOTE, ItemNote, is_shown, lots_of, side_audience
from rules.table.sheets.naming import clean_name
from rules.texts import NO_TEXT, Name, TextId, texts_in

COINS = ("platinum", "gold", "electrum", "silver", "copper")
"""Rule terms, by falling worth. None is ever changed for another."""
_COINS = {
    spelling: coin
    for coin in COINS
    for spelling in (coin, f"{coin[0]}p", f"{coin}piece", f"{coin}coin", f"pieceof{coin}")
}
_IRREGULAR = {"teeth": "tooth", "feet": "foot", "dice": "die", "mice": "mouse", "geese": "goose"}
_ENDINGS = [
    (re.compile(ending), stem)
    for ending, stem in (
        ("(?<=[^s])s$", ""),
        ("(?<=[sxzhoivf])e$", ""),
        ("i$", "y"),
        ("(?:v|ff)$", "f"),
    )
]


@lru_cache(maxsize=8192)
def stems(name: str) -> tuple[str, ...]:
    """Its words, each of which is the same in the singular and the plural."""
    words = filter(None, map(fold, re.split(r"[\s,.()-]+", plain(name).replace("'", ""))))
    return tuple(map(_stem, words))


def _stem(word: str) -> str:
    word = _IRREGULAR.get(word, word)
    for ending, stem in _ENDINGS:
        word = ending.sub(stem, word)
    return word


def kind_of(name: str) -> str:
    """The same for every spelling of one thing. A coin's is its term."""
    joined = "".join(stems(name)) or fold(name)
    return _COINS.get(joined, joined)


class Thing(Struct, frozen=True):
    """All of one kind in a pack."""

    name: str
    open_lots: tuple[Name, ...] = ()
    secret_lots: tuple[Name, ...] = ()
    """Those that the open side doesn't have."""
    seeming: int = 0
    """How many the sheet's readers see."""
    count: int = 0
    """How many this reader knows there to be."""
    note: TextId = NO_TEXT

    @property
    def lots(self) -> tuple[Name, ...]:
        return self.open_lots + self.secret_lots


def things_of(scene: Scene, holder: int) -> dict[str, Thing]:
    """By kind, as far as the scene's reader sees. A name that was erased is `@7`, by id."""
    things: dict[str, Thing] = {}
    for secret in (False, True):
        seen = scene.sees(side_audience(holder, secret))
        for lot, held in lots_of(scene.table, holder, secret).items() if seen else ():
            name = next((scene.spell(text) or f"@{text}" for text in texts_in(lot)), lot)
            old = things.get(kind := kind_of(name)) or Thing(name)
            things[kind] = Thing(
                old.name,
                old.open_lots + (lot,) * (not secret),
                old.secret_lots + (lot,) * (secret and lot not in old.open_lots),
                old.seeming + held.count * (not secret),
                old.count + held.count,
                held.note.text or old.note,
            )
    return things


def new_lot(scene: Scene, name: str, holder: int, secret: bool) -> Name:
    """Each side of each pack has its own copy of a name, which is then exactly as hidden as it is."""
    if (kind := kind_of(name)) in COINS:
        return kind
    return scene.store_name(clean_name(name), side_audience(holder, secret))


def new_note(scene: Scene, text: str, holder: int, secret: bool) -> ItemNote:
    if not (text := " ".join(text.split())):
        return NO_NOTE
    if len(text) > LONGEST_NOTE:
        raise Refused(f"A thing's note can be {LONGEST_NOTE} characters long at most.")
    public = not secret and is_shown(scene.table, holder)
    return ItemNote(scene.store_prose(text, TABLE if public else side_audience(holder, secret)), public)
