from events.transcripts import OldPicture


def said(id, text="", **more):
    when = {"date": "2024-03-13T21:05:00", "date_unixtime": str(1710353100 + id)}
    return {"id": id, "type": "message", **when, "from": "Ann", "from_id": "user7", "text": text} | more


def chat(*messages, id=5, name="Inn"):
    return {"name": name, "type": "private_supergroup", "id": id, "messages": messages}


def test_entities_are_formatting_and_the_rest_is_as_typed(opened, shown):
    text = [
        "*a* ",
        {"type": "bold", "text": "b"},
        {"type": "text_link", "text": "c", "href": "https://a.example"},
    ]
    text += [{"type": "code", "text": "[roll 1d6]"}, {"type": "mention", "text": "@gm"}]
    spoiler = said(
        2, [{"type": "spoiler", "text": "d"}], photo="photos/p.jpg", media_spoiler=True, **{"from": None}
    )
    first, second = opened(chat(said(1, text), spoiler | {"from_id": "user8"})).messages()
    assert (
        shown(first)
        == '<p>*a* <strong>b</strong><a href="https://a.example">c</a><code>[roll 1d6]</code>@gm</p>'
    )
    assert first.at.isoformat() == "2024-03-13T18:05:01+00:00"
    assert shown(second) == '<details class="spoiler"><summary>Spoiler</summary><p>d</p></details>'
    assert (second.voice.name, second.pictures) == (
        "Deleted account",
        (OldPicture("photos/p.jpg", "p.jpg", True),),
    )


def test_a_whole_account_asks_which_chat_and_keeps_no_phone_number(opened):
    card = said(2, contact_information={"first_name": "Bo", "phone_number": "+1 555 0199"})
    account = {
        "contacts": {"list": [{"first_name": "Bo", "phone_number": "+1 555 0199"}]},
        "chats": {"list": [chat(said(1, "a")), chat(said(1, "b"), card, id=6, name="Road")]},
    }
    assert opened(account).questions[0].options == (("5", "Inn (1)"), ("6", "Road (1)"))
    road = opened(account, chat="road")
    assert (road.scope, road.title) == ("telegram:6", "Road")
    assert [each.text for message in road.messages() for each in message.passages] == ["b"]
    assert "555" not in repr((road, list(road.messages())))


def test_a_chat_between_two_people_was_private(opened):
    inn = chat(said(1, "a"))
    assert [opened(each).was_private for each in (inn, inn | {"type": "personal_chat"})] == [False, True]


def test_a_topic_is_found_by_following_replies(opened):
    created = said(1, type="service", action="topic_created", title="Story")
    forum = chat(
        created, said(2, "a", reply_to_message_id=1), said(3, "b"), said(4, "c", reply_to_message_id=2)
    )
    assert opened(forum).questions[0].options == (("5/1", "Inn: Story (2)"), ("5", "Inn (1)"))
    assert [m.passages[0].text for m in opened(forum, chat="5/1").messages()] == ["a", "c"]


def test_an_old_export_asks_for_its_zone(opened):
    old = chat(said(1, "a", date_unixtime=None))
    assert [question.choice for question in opened(old).questions] == ["zone"]
    assert [message.at.hour for message in opened(old, zone="Europe/Moscow").messages()] == [18]
