"""Small exports of other sites, and importing them."""

import csv
import json
from datetime import UTC, datetime, timedelta
from io import BytesIO, StringIO
from zipfile import ZIP_DEFLATED, ZipFile

from forum.play.imports.running import run_jobs

START = datetime(2021, 3, 14, 9, tzinfo=UTC)


def spreadsheet(*lines):
    """Each line is an author and a text, a minute after the one before."""
    writer = csv.writer(file := StringIO())
    writer.writerow(["author", "date", "text"])
    for number, (author, text) in enumerate(lines):
        writer.writerow([author, (START + timedelta(minutes=number)).isoformat(), text])
    return file.getvalue().encode()


def chat_message(number, name, text, **more):
    """A name in quotation marks is a Tupperbox voice."""
    proxy = name.startswith('"')
    author = {"id": "7" if proxy else str(sum(name.encode())), "name": name.strip('"'), "isBot": proxy}
    author |= {"discriminator": "0000", "roles": []}
    if name == "Avrae":
        author |= {"isBot": True, "discriminator": "6944"}
    at = (START + timedelta(minutes=number)).isoformat()
    return {
        "id": str(1000 + number),
        "type": "Default",
        "timestamp": at,
        "content": text,
        "author": author,
    } | more


def chat(*lines):
    """As DiscordChatExporter saves it. Each line is a name, a text and perhaps more fields."""
    messages = [chat_message(n, name, text, **dict(*more)) for n, (name, text, *more) in enumerate(lines)]
    heading = {"guild": {"id": "1", "name": "Salt"}, "channel": {"id": "2", "name": "the-ford"}}
    return json.dumps(heading | {"messages": messages, "messageCount": len(messages)}).encode()


def zipped(files):
    with ZipFile(packed := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return packed.getvalue()


def send(table, export, person=None, **query):
    """As curl does, which calls any body a form."""
    person = person or table.gale
    return person.app.test_client().post(
        f"/api/games/{table.game}/threads/import",
        data=export,
        query_string=query,
        content_type="application/x-www-form-urlencoded",
        headers={"Authorization": f"Bearer {person.token}"},
    )


def imported(table, export, **query):
    """The job, once a worker has done it."""
    answer = send(table, export, **query)
    assert answer.status_code == 202, answer.text
    run_jobs(table.site, "importing")
    job = table.gale.api("GET", answer.json["url"])
    assert job["status"] == "done", job
    return job


def all_posts(person, thread):
    posts, page = [], {"next": f"/threads/{thread}/posts"}
    while page["next"]:
        page = person.api("GET", page["next"])
        posts += page["posts"]
    return posts
