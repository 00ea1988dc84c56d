"""Puts notifications into words through the reader of the moment. What they can't see now shows nothing."""

from collections.abc import Sequence

import sqlalchemy as sa

from events.projections.builds import builds
from events.projections.posts import Post
from events.projections.story import POST_COLUMNS, STORY, decode_post, posts
from events.reading.calls import open_calls, owed_characters
from events.reading.games import view_games
from events.reading.posts import SeenPost, Whisper, see_posts
from events.site import Site
from events.view import GameView
from forum.notices.notifications.excerpts import as_html, asked, excerpt, shortened
from forum.notices.notifications.mentions import mentions_reader
from forum.notices.notifications.notice import Notice
from forum.notices.notifications.unlogged import unlogged_notices
from forum.people.inbox.inbox import OF_CALLS, OF_POSTS, Notification, NotificationKind
from forum.play.calls.turns import turns_owed
from forum.web.refs import Ref
from rules.audience import key

_DID = {
    "post": "posted",
    "mention": "mentioned you",
    "whisper": "whispered",
    "answered": "gave the last answer to your call",
}
_PUBLISHED = {
    "published": ("The game is now public", "Anyone can read new posts. Earlier ones stay with the members."),
    "earlier_published": (
        "The game is public, with all its earlier writing",
        "Anyone can read what was written while it was private, but for whispers and private threads.",
    ),
}
WAIT_FOR_DICE = 30
"""Seconds. A browser's dice fall a moment after its post, but a witness may take days."""


def notices(
    site: Site, con: sa.Connection, account: str, rows: Sequence[Notification]
) -> list[tuple[Notification, Notice]]:
    """Those of the account's `rows` that have something to show."""
    chosen = sa.select(builds.c.id).where(builds.c.game.in_({row.game for row in rows}))
    admitted = {each.id: each for each in view_games(site, con, account, chosen)}
    views = {game: each for game, each in admitted.items() if each.reader.member}
    wanted = [(views[r.game], r.subject) for r in rows if r.game in views and r.kind in OF_POSTS]
    seen = readable_posts(con, wanted)
    for view in views.values():
        threads = view.state.game.threads
        view.preload_names(threads[r.thread].title for r in rows if r.game == view.id and r.thread in threads)
    found = unlogged_notices(site, con, account, rows, views)
    for row in rows:
        if row.kind in _PUBLISHED and row.game in admitted:
            found[row] = Notice(admitted[row.game].name, *_PUBLISHED[row.kind], f"/games/{row.game}")
        elif row.game in views and (
            notice := _notice(views[row.game], row, seen.get(Ref(row.game, row.subject)))
        ):
            found[row] = notice
    return [(row, found[row]) for row in rows if row in found]


def readable_posts(con: sa.Connection, wanted: Sequence[tuple[GameView, int]]) -> dict[Ref, SeenPost]:
    """Of any number of games, with one query. Leaves out what is deleted, erased or not for the visitor."""
    views = {view.build(STORY): view for view, _ in wanted}
    ids = {(view.build(STORY), post) for view, post in wanted}
    query = sa.select(posts.c.build, *POST_COLUMNS).where(
        posts.c.build.in_(views), posts.c.id.in_({i for _, i in ids})
    )
    found: dict[int, list[Post]] = {}
    for build, *row in con.execute(query).all():
        post = decode_post(*row)
        if (
            (build, post.id) in ids
            and not post.deleted_by
            and views[build].reader.sees(key("thread", post.thread))
        ):
            found.setdefault(build, []).append(post)
    seen = (
        (views[build].id, post) for build, some in found.items() for post in see_posts(views[build], some)
    )
    return {Ref(game, post.id): post for game, post in seen if not post.withheld}


def of_post(view: GameView, kind: NotificationKind, post: SeenPost) -> Notice:
    who = post.name if post.name == post.author else f"{post.name} ({post.author})"
    falling = post.time > view.time - WAIT_FOR_DICE and any(act.status == "pending" for act in post.acts)
    path, thread = f"/posts/{Ref(view.id, post.id)}", view.title(view.thread(post.thread))
    if view.reader.member:
        path = f"/threads/{Ref(view.id, post.thread)}/unread?post={post.id}"
    return Notice(
        view.name, f"{who} {_DID[kind]}", excerpt(post), path, thread, falling, plain_post=kind == "post"
    )


def of_call(view: GameView, kind: NotificationKind, number: int) -> Notice | None:
    """While it is open: for a member, only if it still waits for them."""
    call = next((each for each in open_calls(view) if each.id == number), None)
    if call is None or not (called := owed_characters(view, call) if view.reader.member else call.waiting):
        return None
    says = (
        f"{view.member_name(call.by)} {'calls' if kind == 'call' else 'is still waiting'} for "
        f"{'a roll' if call.tag else 'a post'} from {', '.join(map(view.character_name, called))}"
    )
    text = shortened(f"{asked(view.spell(call.tag))} {view.spell(call.note)}")
    path = f"/threads/{Ref(view.id, call.thread)}"
    path += "/unread" if view.reader.member else f"?page=last#call-{call.id}"
    return Notice(view.name, says, text, path, view.title(view.thread(call.thread)))


def _notice(view: GameView, row: Notification, post: SeenPost | None) -> Notice | None:
    if row.thread and not view.reader.sees(key("thread", row.thread)):
        return None
    if row.kind in OF_POSTS:
        return of_post(view, _as_it_stands(view, row.kind, post), post) if post else None
    if row.kind in OF_CALLS:
        return of_call(view, row.kind, row.subject)
    if row.kind == "thread_opened":
        title, path = view.title(view.thread(row.thread)), f"/threads/{Ref(view.id, row.thread)}"
        return Notice(view.name, "More people can now read all that was written", "", path, title)
    if row.kind == "turn" and (turns := turns_owed(view)):
        what = "; ".join(dict.fromkeys(turn.what for turn in turns))
        return Notice(view.name, "The game is waiting on you", shortened(what), turns[0].path(view.id))
    return None


def _as_it_stands(view: GameView, kind: NotificationKind, post: SeenPost) -> NotificationKind:
    """A mention or a whisper that was edited out, or is no longer for this reader, leaves a plain post."""
    if kind == "mention" and not mentions_reader(view, as_html(post.body)):
        kind = "whisper"
    if kind == "whisper" and not any(isinstance(piece, Whisper) for piece in post.body):
        kind = "post"
    return kind
