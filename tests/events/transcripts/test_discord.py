import pytest

from events.transcripts import OldPicture, OldRoll, OldVoice

ANN = {"id": "7", "name": "ann", "discriminator": "0000", "nickname": "Ann", "isBot": False}
AVRAE = {"id": "8", "name": "Avrae", "discriminator": "6944", "isBot": True}


def said(id, content="", author=ANN, **more):
    at = f"2024-03-01T12:00:{id:02}.5+02:00"
    return {"id": str(id), "type": "Default", "timestamp": at, "content": content, "author": author} | more


def export(*messages):
    return {
        "guild": {"id": "1"},
        "channel": {"id": "2", "name": "the-inn", "topic": None},
        "messages": messages,
    }


def test_speech_is_kept_once_and_each_proxy_is_a_voice(opened):
    keya, orm = (
        {"id": "9", "name": name, "discriminator": "0000", "isBot": True} for name in ("Keya", "Orm")
    )
    joined = said(4, "Joined the server.", type="GuildMemberJoin")
    reply = said(3, "c", orm, type="Reply", reference={"messageId": "2"})
    transcript = opened(export(said(1, "a", type="20"), said(1, "a"), said(2, "b", keya), reply, joined))
    assert (transcript.scope, transcript.title) == ("discord:2", "the-inn")
    assert transcript.voices == {
        OldVoice("7", "Ann"): 1,
        OldVoice("9:Keya", "Keya", "proxy"): 1,
        OldVoice("9:Orm", "Orm", "proxy"): 1,
    }
    assert [(m.id, m.at.hour) for m in transcript.messages()] == [("1", 10), ("2", 10), ("3", 10)]
    assert transcript.warnings == ("Some messages are left out: notices of joins, pins and the like (1).",)


@pytest.mark.parametrize(
    ("typed", "html"),
    [
        ("__a__ `__b__`", "<p><u>a</u> <code>__b__</code></p>"),
        ("|| a\nb ||", '<details class="spoiler"><summary>Spoiler</summary><p> a<br>b </p></details>'),
        ("-# a\nb", '<p><span class="size-small">a</span><br>b</p>'),
        ("> a\nb\n>c", "<blockquote><p>a</p></blockquote><p>b<br>>c</p>"),
        (">>> a\nb", "<blockquote><p>a<br>b</p></blockquote>"),
        ("<t:1710353100:R> <a:wave:12> <@!7>", "<p>2024-03-13 18:05 UTC :wave: @Ann</p>"),
    ],
)
def test_discords_markdown_looks_as_it_did(opened, shown, typed, html):
    assert shown(*opened(export(said(1, typed, mentions=[ANN]))).messages()) == html


def test_files_beside_the_export_are_pictures_and_others_are_links(opened, shown):
    files = [
        {"url": "inn.json_Files\\\\SPOILER_map-1A.png", "fileName": "SPOILER_map.png"},
        {"url": "https://cdn.example/a.png?x=1", "fileName": "a.png"},
    ]
    [message] = opened(export(said(1, attachments=files))).messages()
    assert message.pictures == (OldPicture("inn.json_Files/SPOILER_map-1A.png", "SPOILER_map.png", True),)
    assert shown(message) == '<p>📎 <a href="https://cdn.example/a.png?x=1">a.png</a></p>'


def test_avraes_rolls_are_data_with_their_outcomes(opened):
    check = {"title": "Keya makes an Initiative check!", "description": "1d20 (11) + 1 = `12`"}
    lines = "**DEX Save**: 2d20kh1 (~~3~~, **20**) - 1 = `19`; Success!\n**Damage**: 2d6 (1, 2) [fire] = `3`"
    spell = {"title": "Orm casts!", "fields": [{"name": "GO1", "value": lines}]}
    plain = "@Ann  :game_die:\n**Stealth**: 1d20 (4) + 2\n**Total**: 6"
    transcript = opened(
        export(
            said(1, "", AVRAE, embeds=[check]),
            said(2, "", AVRAE, embeds=[spell]),
            said(3, plain, AVRAE),
            said(4, plain),
        )
    )
    first, second, third, forged = transcript.messages()
    assert first.rolls == (OldRoll("Keya makes an Initiative check!", "1d20 + 1", "1d20 (11) + 1", 12),)
    assert second.rolls == (
        OldRoll("Orm casts! · GO1 · DEX Save: Success!", "2d20kh1 - 1", "2d20kh1 (~~3~~, 20) - 1", 19),
        OldRoll("Orm casts! · GO1 · Damage", "2d6 [fire]", "2d6 (1, 2) [fire]", 3),
    )
    assert third.rolls == (OldRoll("Ann · Stealth", "1d20 + 2", "1d20 (4) + 2", 6),)
    assert (first.passages, second.passages, third.passages, forged.rolls) == ((), (), (), ())


def test_a_title_is_said_once_unless_it_tells_one_embeds_rolls_from_anothers(opened, shown):
    save = {"name": "GO1", "value": "**DEX Save**: 1d20 (3) = `3`; **Failure!**"}
    spell = {"title": "Orm casts!", "fields": [save], "footer": {"text": "GO1: Bloodied"}}
    one, two = opened(
        export(
            said(1, "", AVRAE, embeds=[spell]),
            said(2, "", AVRAE, embeds=[spell, spell | {"title": "Again!"}]),
        )
    ).messages()
    assert shown(one) == "<blockquote><p><strong>Orm casts!</strong></p><p>GO1: Bloodied</p></blockquote>"
    assert [roll.label for roll in one.rolls + two.rolls] == [
        "GO1 · DEX Save: Failure!",
        "Orm casts! · GO1 · DEX Save: Failure!",
        "Again! · GO1 · DEX Save: Failure!",
    ]


def test_only_avraes_meta_is_no_heading(opened, shown):
    embeds = [{"fields": [{"name": "Meta", "value": "DC 15"}]}]
    other = AVRAE | {"id": "9", "name": "Herald"}
    one, two = opened(export(said(1, "", AVRAE, embeds=embeds), said(2, "", other, embeds=embeds))).messages()
    assert (shown(one), "Meta" in shown(two)) == ("<blockquote><p>DC 15</p></blockquote>", True)


@pytest.mark.parametrize("names", [("Result",), ("Wager", "Result"), ("Wager", "Meta")])
def test_any_other_heading_of_avraes_stays(opened, shown, names):
    embeds = [{"fields": [{"name": name, "value": "10 gp"} for name in names]}]
    assert f"<strong>{names[-1]}</strong>" in shown(
        *opened(export(said(1, "", AVRAE, embeds=embeds))).messages()
    )


def test_a_picture_sent_with_private_words_has_their_readers(opened):
    files = [{"url": "files/trap.png", "fileName": "trap.png"}]
    [message] = opened(export(said(1, "Private to Bo: look", attachments=files))).messages()
    assert message.pictures == (OldPicture("files/trap.png", "trap.png", readers=("Bo",)),)


def test_bold_may_have_a_space_inside_its_stars(opened, shown):
    [message] = opened(export(said(1, "**Keya: **Hello **there** `** a **`"))).messages()
    assert shown(message) == "<p><strong>Keya: </strong>Hello <strong>there</strong> <code>** a **</code></p>"


def test_a_title_over_nothing_but_rolls_keeps_its_link(opened, shown):
    save = {
        "title": "Orm saves!",
        "url": "https://sheets.example/orm",
        "description": "1d20 (3) = `3`; Failure!",
    }
    [message] = opened(export(said(1, "", AVRAE, embeds=[save]))).messages()
    assert '<a href="https://sheets.example/orm">Orm saves!</a>' in shown(message)
    assert [roll.label for roll in message.rolls] == ["Failure!"]
