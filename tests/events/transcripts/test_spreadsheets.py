from datetime import UTC, datetime

import pytest

from rules.refusal import Refused

CLEAN = 'author,date,text\nMíra,2024-03-13T18:05Z,"One,\ntwo"\nGale,2024-03-14T09:00Z,Three\n'


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        'author\tdate\ttext\nMíra\t2024-03-13T18:05Z\t"One,\ntwo"\nGale\t2024-03-14T09:00Z\tThree'.encode(
            "utf-16"
        ),
        "sep=;\nOur game;;\n\nPost Body;Posted At (UTC);User Name\nThree;14.03.2024 09:00;Gale\n;;\n"
        '"One,\ntwo";13.03.2024 18:05;Míra\n',
        'Name, Date, Time, Message\nMíra, 3/13/24, 6:05 PM UTC, "One,\ntwo"\nGale, 3/14/24, 9 am UTC, Three',
        CLEAN.partition("\n")[2],
    ],
)
def test_however_it_was_saved_it_is_the_same_thread(opened, saved):
    clean, other = opened(CLEAN), opened(saved)
    assert [(m.voice.name, m.passages[0].text) for m in clean.messages()] == [
        ("Míra", "One,\ntwo"),
        ("Gale", "Three"),
    ]
    assert (other.identity, list(other.messages())) == (clean.identity, list(clean.messages()))


def test_a_longer_file_keeps_the_identity_and_the_ids_and_twins_are_both_kept(opened):
    short, long = opened(CLEAN), opened(CLEAN + "Gale,2024-03-14T09:00Z,Three\n")
    ids = [message.id for message in long.messages()]
    assert (short.identity, [message.id for message in short.messages()]) == (long.identity, ids[:2])
    assert len(set(ids)) == long.count == 3


@pytest.mark.parametrize(
    "typed",
    [
        "2024-03-13 19:05:00 +0100",
        "Wed Mar 13, 2024 1:05 pm",
        "March 13th, 2024 at 2:05 PM EDT",
        "Wed, 13 Mar 2024 18:05:00 GMT",
        "13-Mar-24 01:05 PM",
        "13/03/2024 20:05 GMT+2",
        "13.03.2024, 13.05",
        "13:05, Wed 13 Mar 2024",
        "2024/03/13 13:05",
        "2024年3月13日 13:05",
        "1710353100",
        "1710353100000",
        "45364.545138889",
    ],
)
def test_dates_are_read_as_sites_spell_them(opened, typed):
    [message] = opened(f'author,date,text\nMira,"{typed}",Hi', zone="America/Chicago").messages()
    assert (message.at, message.at.tzinfo) == (datetime(2024, 3, 13, 18, 5, tzinfo=UTC), UTC)


def test_an_order_a_zone_and_an_encoding_are_asked_for_and_never_guessed(opened):
    saved = "author,date,text\nMíra,01/02/2024 10:00,Hi".encode("cp1252")
    assert [question.choice for question in opened(saved).questions] == ["encoding"]
    asking = opened(saved, encoding="Windows-1252")
    assert [question.choice for question in asking.questions] == ["date_order", "zone"]
    with pytest.raises(Refused, match="01/02/2024 can be read two ways"):
        list(asking.messages())
    for order, day in (("day-first", "02-01"), ("month-first", "01-02")):
        [message] = opened(saved, encoding="cp1252", date_order=order, zone="Europe/Paris").messages()
        assert (message.voice.name, message.at.isoformat()) == ("Míra", f"2024-{day}T09:00:00+00:00")


def test_a_databases_false_is_open_and_a_reply_is_in_its_thread(opened):
    rows = [f"{topic},Ann,2024-01-01T10:00Z,Hi,{flag}" for topic, flag in (("Inn", "f"), ("Re: Inn", "t"))]
    inn = opened("\n".join(["topic,author,date,text,hidden", *rows]))
    assert [(m.passages[0].private, m.passages[0].readers) for m in inn.messages()] == [
        (False, ()),
        (True, ()),
    ]


def test_columns_can_give_a_character_readers_and_a_thread(opened):
    saved = (
        "thread,author,character,date,text,private to,likes\n"
        "Inn,Ann,Keya,2024-01-01T10:00Z,Psst,Bo,1\nRoad,Bo,,2024-01-01T11:00Z,Hi,,2\n"
    )
    assert opened(saved).questions[0].options == (("Inn", "Inn (1)"), ("Road", "Road (1)"))
    inn = opened(saved, chat="Inn")
    [message] = inn.messages()
    assert (message.voice.name, message.voice.kind) == ("Keya", "proxy")
    assert [(each.private, each.readers) for each in message.passages] == [(True, ("Bo",))]
    assert inn.warnings == ("These columns aren't read: likes.",)


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        (CLEAN + "Bo,Yesterday 10:00,Hi", "“Yesterday 10:00” on line 5 isn't a whole date"),
        (CLEAN + "Bo,13 March,Hi", "“13 March” on line 5 isn't a whole date"),
        (CLEAN + "Bo,13/01/2024,Hi\nBo,01/14/2024,Hi", "“01/14/2024” on line 6 isn't a whole date"),
        (CLEAN + "Bo,2024-04-01,Hi, there", "line 5 has 4 cells"),
        (CLEAN + 'Bo,2024-04-01,"Hi', "cut off"),
        ("author,date,text\n", "no messages"),
        ("a,b\n1,2", "no row of headings"),
        ("", "empty"),
        ("<!DOCTYPE html><p>Hi", "web page"),
        (b"PK\x03\x04abc", ".xlsx"),
        ('{"guild": {"id": "1"}, "messages": [{"id": "1", "cont', "cut off"),
        ('{"success": true, "build": {"abilities": {}}}', "character"),
        ('{"archive": "rollbook/1"}\n{}', "Rollbook archive"),
        ('{"a": ' + "[" * 100, "nested more than 64"),
    ],
)
def test_a_file_that_cant_be_read_is_refused_with_the_cause(refusal, saved, cause):
    assert cause in refusal(saved)
