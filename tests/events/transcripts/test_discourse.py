import pytest


def post(number, cooked="<p>a</p>", **more):
    who = {"username": "ann", "name": None, "user_id": 7}
    at = f"2024-03-01T10:{number:02}:00.000Z"
    return (
        {"id": 90 + number, "post_number": number, "topic_id": 3, "created_at": at, "cooked": cooked}
        | who
        | more
    )


def topic(*posts, length=0):
    return {"post_stream": {"posts": posts, "stream": list(range(length or len(posts)))}, "title": "The Inn"}


def test_a_partial_topic_is_pointed_out(opened):
    transcript = opened(topic(post(1), post(2), length=143))
    assert (transcript.scope, transcript.title) == ("discourse:3", "The Inn")
    assert transcript.warnings[0].startswith("This file has 2 of the topic's 143 posts.")
    assert opened(topic(post(1))).warnings == ()


def test_whispers_and_hidden_or_deleted_posts_are_for_the_gm(opened):
    posts = (
        post(1),
        post(2, post_type=4),
        post(3, hidden=True),
        post(4, deleted_at="2024-04-01"),
        post(5, post_type=3),
    )
    messages = opened(topic(*posts)).messages()
    assert [each.private for message in messages for each in message.passages] == [False, True, True, True]


def test_a_list_of_posts_may_have_only_what_was_typed(opened, shown):
    listed = opened({"latest_posts": [post(2, "", raw='[details="Loot"]\n**b**\n[/details]'), post(1)]})
    spoiler = '<details class="spoiler"><summary>Loot</summary><p><strong>b</strong></p></details>'
    assert list(map(shown, listed.messages())) == ["<p>a</p>", spoiler]


@pytest.mark.parametrize(
    ("cooked", "html"),
    [
        (
            '<aside class="quote no-group" data-username="bo"><div class="title"><div class="quote-controls">'
            '</div><img alt="" src="https://a.example/bo.png" class="avatar"> bo:</div>\n'
            "<blockquote>\n<p>a</p>\n</blockquote></aside>",
            "<blockquote><cite><bdi>bo</bdi> wrote:</cite><p>a</p></blockquote>",
        ),
        (
            "<details><summary>\nLoot</summary>\n<p>a</p></details>",
            '<details class="spoiler"><summary>Loot</summary><p>a</p></details>',
        ),
        (
            '<div class="spoiler"><p>a</p></div>',
            '<details class="spoiler"><summary>Spoiler</summary><p>a</p></details>',
        ),
        (
            '<p><a class="mention" href="/u/gm">@gm</a> <img src="/w.png" class="emoji" alt=":wave:"></p>',
            "<p>@gm :wave:</p>",
        ),
        (
            '<p><div class="lightbox-wrapper"><a class="lightbox" href="//a.example/big.png"><img alt="Map" '
            'src="//a.example/small.png"><div class="meta"><svg><use href="#i"></use></svg>'
            "9 KB</div></a></div></p>",
            '<p><a href="https://a.example/big.png">Map</a></p>',
        ),
        (
            '<aside class="onebox" data-onebox-src="https://a.example"><article><p>Blurb</p></article></aside>',
            '<p><a href="https://a.example">https://a.example</a></p>',
        ),
        (
            '<pre><code class="lang-auto">[roll 1d6]\n  *a*\n</code></pre>',
            "<pre><code>[roll 1d6]\n  *a*</code></pre>",
        ),
        (
            "<table><thead><tr><th>a</th></tr></thead><tbody><tr><td>1</td></tr></tbody></table>",
            "<table><tr><th><p>a</p></th></tr><tr><td><p>1</p></td></tr></table>",
        ),
    ],
)
def test_cooked_html_keeps_what_the_author_wrote(opened, shown, cooked, html):
    assert shown(*opened(topic(post(1, cooked))).messages()) == html
