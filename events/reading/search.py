"""Finds posts and pages in one game. A passage that the reader may not see never counts as a match."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy import bindparam as given
from sqlalchemy.dialects.postgresql import TSQUERY

from events.game.imports import awaits_import
from events.projections.page_terms import A_PAGE
from events.projections.search import SEARCH, SEGMENT_BITS, passages
from events.projections.terms import stem, words
from events.view import GameView
from rules.names import plain
from rules.refusal import Refused

MOST_TERMS = 30
_CHUNK, _POST_BITS = 32, 27

_Query = sa.Select[*tuple[Any, ...]]
_index = sa.table("search_index", sa.column("rowid", sa.BigInteger), sa.column("terms"))


class SearchPhrase(NamedTuple):
    stems: tuple[str, ...]
    beginning: str = ""
    """Any word that begins so will do instead."""


Phrases = tuple[SearchPhrase, ...]


class Wanted(NamedTuple):
    phrases: Phrases
    """Each must be in one and the same passage."""
    members: list[int] | None = None
    speakers: list[int] | None = None
    rolled: bool = False


class Hit(NamedTuple):
    time: int
    game: str
    post: int


def phrases_in(query: str) -> Phrases:
    """Words in double quotes, or joined by punctuation, have to come together."""
    typed = re.findall(r'"([^"]*)"|(\S+)', plain(query[:1000]))
    found = [words(quoted or bare) for quoted, bare in typed]
    if sum(map(len, found)) > MOST_TERMS or len(query) > 1000:
        raise Refused(f"A search can have {MOST_TERMS} words at most.")
    if query.strip() and not any(found):
        raise Refused("A search needs a letter or a digit: punctuation is ignored.")
    return tuple(
        SearchPhrase(tuple(map(stem, phrase)), "" if quoted else _beginning(*phrase))
        for phrase, (quoted, _) in zip(found, typed, strict=True)
        if phrase
    )


def _beginning(word: str, *more: str) -> str:
    """A letter or two begin too many words. A syllable of Hangul counts as the letters in it."""
    shortest = 3 if word.isascii() else 2
    return word if not more and len(unicodedata.normalize("NFD", word)) >= shortest else ""


def find_posts(view: GameView, wanted: Wanted, until: int | None = None) -> Iterator[Hit]:
    """Newest first, from those posted at or before the time `until`."""
    query, place = _matching(view.site.database.sqlite, wanted.phrases)
    for column, allowed in ((passages.c.member, wanted.members), (passages.c.speaker, wanted.speakers)):
        query = query if allowed is None else query.where(column.in_(allowed))
    query = query.where(passages.c.rolled) if wanted.rolled else query
    query = query if until is None else query.where(passages.c.time <= until)
    build = view.build(SEARCH)
    below = _POST_BITS + SEGMENT_BITS
    asked = {"build": build, "lowest": build << below, "highest": (build + 1 << below) - 1}
    rows, last = view.con.execute(query, asked).all(), 0
    while rows:
        for time, post, audience, _ in rows:
            if post != last and view.reader.sees(audience) and not awaits_import(view.state.game, audience):
                yield Hit(time, view.id, last := post)
        rows = view.con.execute(query.where(place < rows[-1][3]), asked).all() if len(rows) == _CHUNK else []


@lru_cache(maxsize=16)
def _matching(sqlite: bool, phrases: Phrases) -> tuple[_Query, sa.ColumnElement[int]]:
    """The query, and the column that orders it and that its next chunk starts below. It serves each game."""
    found = passages.c
    query: _Query = sa.select(found.time, found.post, found.audience).where(found.build == given("build"))
    place: sa.ColumnElement[int] = found.post
    if not phrases:
        query = query.where(found.segment == 0, found.speaker != A_PAGE)
    elif sqlite:
        # The index's rowid packs the build, the post and the segment.
        place = _index.c.rowid
        query = query.select_from(_index).where(
            _index.c.terms.match(" AND ".join(map(_for_sqlite, phrases))),
            place.between(given("lowest"), given("highest")),
            found.post == place.bitwise_rshift(SEGMENT_BITS).bitwise_and(2**_POST_BITS - 1),
            found.segment == place.bitwise_and(2**SEGMENT_BITS - 1),
        )
        return query.add_columns(place).order_by(place.desc()).limit(_CHUNK), place
    else:
        place = sa.cast(found.post, sa.BigInteger) * 2**SEGMENT_BITS + found.segment
        indexed = sa.func.array_to_tsvector(sa.func.string_to_array(found.terms, sa.literal_column("' '")))
        asked = sa.cast(" & ".join(map(_for_postgresql, phrases)), TSQUERY)
        query = query.where(indexed.bool_op("@@")(asked))
        # PostgreSQL's own phrases fail past a text's 16,383rd word, and past a word's 256th use.
        for stems in (phrase.stems for phrase in phrases if len(phrase.stems) > 1):
            query = query.where(sa.func.strpos(" " + found.terms + " ", f" {' '.join(stems)} ") > 0)
    return query.add_columns(place).order_by(found.post.desc(), found.segment.desc()).limit(_CHUNK), place


# A term holds only letters, digits and their marks, so none can end its quotes.
def _for_sqlite(phrase: SearchPhrase) -> str:
    whole = f'"{" ".join(phrase.stems)}"'
    return f'({whole} OR "{phrase.beginning}"*)' if phrase.beginning else whole


def _for_postgresql(phrase: SearchPhrase) -> str:
    each = " & ".join(f"'{term}'" for term in phrase.stems)
    return f"({each} | '{phrase.beginning}':*)" if phrase.beginning else each
