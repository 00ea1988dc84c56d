"""A Discourse topic's JSON, or a list of its posts."""

from datetime import datetime
from typing import Any, TextIO

from msgspec import Struct

from events.transcripts.hypertext import looks_like_html
from events.transcripts.json_parts import parts, shaped
from events.transcripts.message import OldVoice
from events.transcripts.survey import RawMessage, Survey

_POSTS = ("post_stream.posts.*", "latest_posts.*")
_REGULAR, _STAFF_ACTION, _SMALL_ACTION = 1, 2, 3


class _Post(Struct):
    post_number: int
    created_at: datetime
    topic_id: int = 0
    topic_title: str = ""
    topic_slug: str = ""
    post_type: int = _REGULAR
    username: str = ""
    name: str = ""
    user_id: int | None = None
    cooked: str = ""
    raw: Any = ""
    hidden: bool = False
    deleted_at: str = ""
    user_deleted: bool = False


def read(file: TextIO, survey: Survey) -> None:
    about: dict[str, Any] = {}
    numbers: dict[str, set[int]] = {}
    listed = count = 0
    for path, value in parts(file, {*_POSTS, "post_stream.stream.*", "title", "posts_count", "archetype"}):
        if path in _POSTS:
            count += 1
            post = shaped(value, _Post, f"Post {count:,}")
            topic = str(post.topic_id)
            numbers.setdefault(topic, set()).add(post.post_number)
            survey.titles[topic] = post.topic_title or post.topic_slug.replace("-", " ").capitalize()
            survey.slugs[topic] = post.topic_slug
            if post.post_type in (_STAFF_ACTION, _SMALL_ACTION):
                survey.left_out[topic, "notices of pinning, closing and the like"] += 1
            else:
                survey.add(topic, _entry(post))
        elif path == "post_stream.stream.*":
            listed += 1
        else:
            about[path] = value
    if survey.chat not in numbers:
        return
    if "title" in about:
        survey.titles[survey.chat] = str(about["title"])
    survey.was_private = about.get("archetype") == "private_message"
    held, whole = len(numbers[survey.chat]), listed or shaped(about.get("posts_count", 0), int, "The count")
    if held < whole:
        survey.warnings.append(
            f"This file has {held:,} of the topic's {whole:,} posts. Add ?print=true to its address for up "
            "to 1,000, or bring in each ?page= in turn."
        )
    elif not whole:
        survey.warnings.append(
            "This list of posts doesn't say how long its topic is, so it may be only a part."
        )


def _entry(post: _Post) -> RawMessage:
    # What was typed needs the forum's plugins and uploads to make sense of it, so its HTML is preferred.
    text = post.cooked or (post.raw if isinstance(post.raw, str) else "")
    # Every forum counts its users and its topics from 1, so a number alone names nobody and nothing.
    name, is_bot = post.name or post.username or "Deleted account", (post.user_id or 0) < 0
    voice = OldVoice(f"{post.user_id}@{post.username}", name, "bot" if is_bot else "person")
    is_private = post.post_type != _REGULAR or post.hidden or post.deleted_at or post.user_deleted
    return RawMessage(
        f"{post.post_number}@{post.created_at:%Y-%m-%dT%H:%M:%S}",
        voice,
        post.created_at,
        text,
        is_html=bool(post.cooked) or looks_like_html(text),
        readers=() if is_private else None,
    )
