"""Puts notifications into words through the reader of the moment. What they can't see now shows nothing."""

from collections.abc import Sequence
from typing import NamedTuple

import sqlalchemy as sa

from events.projections.builds import builds
from events.projections.posts import Post
from events.projections.story import STORY, decode_post, posts, seats
from events.reading.calls import open_calls, owed_characters
from events.reading.games import LIVE_STORY, visit_games
from events.reading.posts import SeenPost, Whisper, see_posts
from events.site import Site
from events.visit import Visit
from forum.accounts.tables import accounts
from forum.calls.turns import turns_owed
from forum.directory.applications import waiting_counts
from forum.notifications.excerpts import as_html, excerpt, shortened
from forum.notifications.inbox import OF_CALLS, OF_POSTS, Kind, Notification
from forum.notifications.mentions import mentions_reader
from forum.web.refs import Ref
from rules.audience import key

_DID = {
    "post": "{} posted in “{}”",
    "mention": "{} mentioned you in “{}”",
    "whisper": "{} whispered in “{}”",
    "answered": "{} gave the last answer to your call in “{}”",
}


class Notice(NamedTuple):
    game: str
    """Its name."""
    says: str
    excerpt: str
    path: str


def notices(
    site: Site, con: sa.Connection, account: str, rows: Sequence[Notification]
) -> list[tuple[Notification, Notice]]:
    """Those of the account's `rows` that have something to show."""
    chosen = sa.select(builds.c.id).where(builds.c.game.in_({row.game for row in rows}))
    visits = {each.id: each for each in visit_games(site, con, account, chosen) if each.reader.member}
    wanted = [(visits[r.game], r.subject) for r in rows if r.game in visits and r.kind in OF_POSTS]
    seen = readable_posts(con, wanted)
    for visit in visits.values():
        threads = visit.state.game.threads
        visit.preload_names(
            threads[r.thread].title for r in rows if r.game == visit.id and r.thread in threads
        )
    applied = waiting_counts(con, {row.game for row in rows if row.kind == "application"})
    shown = []
    for row in rows:
        if row.kind == "audit":
            notice = _of_audit(con, account, row.game, visits.get(row.game))
        elif row.game in visits and (row.kind != "application" or row.game in applied):
            notice = _notice(visits[row.game], row, seen.get(Ref(row.game, row.subject)))
        else:
            continue
        if notice:
            shown.append((row, notice))
    return shown


def readable_posts(con: sa.Connection, wanted: Sequence[tuple[Visit, int]]) -> dict[Ref, SeenPost]:
    """Of any number of games, with one query. Leaves out what is deleted, erased or not for the visitor."""
    visits = {visit.build(STORY): visit for visit, _ in wanted}
    ids = {(visit.build(STORY), post) for visit, post in wanted}
    query = sa.select(posts.c.build, posts.c.post).where(
        posts.c.build.in_(visits), posts.c.id.in_({i for _, i in ids})
    )
    found: dict[int, list[Post]] = {}
    for build, data in con.execute(query).all():
        post = decode_post(data)
        if (
            (build, post.id) in ids
            and not post.deleted_by
            and visits[build].reader.sees(key("thread", post.thread))
        ):
            found.setdefault(build, []).append(post)
    seen = (
        (visits[build].id, post) for build, some in found.items() for post in see_posts(visits[build], some)
    )
    return {Ref(game, post.id): post for game, post in seen if not post.withheld}


def of_post(visit: Visit, kind: Kind, post: SeenPost) -> Notice:
    who = post.name if post.name == post.author else f"{post.name} ({post.author})"
    says = _DID[kind].format(who, visit.title(visit.thread(post.thread)))
    return Notice(visit.name, says, excerpt(post), f"/posts/{Ref(visit.id, post.id)}")


def of_call(visit: Visit, kind: Kind, number: int) -> Notice | None:
    """While it is open: for a member, only if it still waits for them."""
    call = next((each for each in open_calls(visit) if each.id == number), None)
    if call is None or not (called := owed_characters(visit, call) if visit.reader.member else call.waiting):
        return None
    says = (
        f"{visit.member_name(call.by)} {'calls' if kind == 'call' else 'is still waiting'} for "
        f"{'a roll' if call.tag else 'a post'} from {', '.join(map(visit.character_name, called))} "
        f"in “{visit.title(visit.thread(call.thread))}”"
    )
    text = shortened(f"{visit.spell(call.tag)} {visit.spell(call.note)}")
    return Notice(visit.name, says, text, f"/threads/{Ref(visit.id, call.thread)}?page=last#call-{call.id}")


def _notice(visit: Visit, row: Notification, post: SeenPost | None) -> Notice | None:
    if row.thread and not visit.reader.sees(key("thread", row.thread)):
        return None
    if row.kind in OF_POSTS:
        return of_post(visit, _as_it_stands(visit, row.kind, post), post) if post else None
    if row.kind in OF_CALLS:
        return of_call(visit, row.kind, row.subject)
    if row.kind == "turn" and (turns := turns_owed(visit)):
        what = "; ".join(dict.fromkeys(turn.what for turn in turns))
        return Notice(visit.name, "The game is waiting on you", shortened(what), turns[0].path(visit.id))
    if row.kind == "application" and visit.reader.gm:
        return Notice(visit.name, "Someone applied to join", "", f"/games/{visit.id}/members#applications")
    return None


def _as_it_stands(visit: Visit, kind: Kind, post: SeenPost) -> Kind:
    """A mention or a whisper that was edited out, or is no longer for this reader, leaves a plain post."""
    if kind == "mention" and not mentions_reader(visit, as_html(post.body)):
        kind = "whisper"
    if kind == "whisper" and not any(isinstance(piece, Whisper) for piece in post.body):
        kind = "post"
    return kind


def _of_audit(con: sa.Connection, account: str, game: str, visit: Visit | None) -> Notice | None:
    """Goes by the story's seats, since the log may be unreadable. With no visit, it has no name."""
    story = sa.select(builds.c.id).where(builds.c.game == game, LIVE_STORY)
    gms = sa.select(seats.c.account).where(seats.c.build.in_(story), seats.c.role == "gm")
    entitled = sa.select(accounts.c.id).where(
        accounts.c.id == account, accounts.c.admin | accounts.c.id.in_(gms)
    )
    if con.scalar(entitled) is None:
        return None
    name = visit.name if visit else f"Game {game}"
    return Notice(name, "An audit of the game found a problem", "", f"/games/{game}/archive")
