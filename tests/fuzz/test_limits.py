"""The worst posts, pictures and archives, on either side of each limit, sent to a server that has a cap.

The kernel kills a server that passes the cap on processor time, and refuses it memory past the other.
`make limits` prints what each input cost.
"""

import re
import resource
from io import BytesIO
from pathlib import Path
from random import Random

import psutil
import pytest
import requests
from PIL import Image

from events.log.sizes import LONGEST_LINE, MOST_VALUES
from events.markup.draft import LONGEST_POST
from forum.audit.archives.downloads import LARGEST_UPLOAD as LARGEST_ARCHIVE
from forum.play.images.encoding import LARGEST_UPLOAD
from forum.web.sizes import LARGEST_REQUEST
from tests.events.audit.forging import archive_of
from tests.fuzz.test_loads import MOST_MEMORY
from tests.support.servers import serving

MEMORY, SECONDS = 1024 * 2**20, 20
"""For the server's data, and for each input."""


def repeated(piece):
    return (piece * LONGEST_POST)[:LONGEST_POST]


def picture(width, height, kind, mode="RGB", **options):
    Image.new(mode, (width, height)).save(file := BytesIO(), kind, **options)
    return file.getvalue().ljust(LARGEST_UPLOAD, b"\0")


def colourful_webp(side):
    """With few colours, the decoder would pack several pixels into one."""
    tile = Image.frombytes("RGBA", (100, 100), Random(0).randbytes(40_000))
    tile.resize((side, side), Image.Resampling.NEAREST).save(
        file := BytesIO(), "WEBP", lossless=True, method=0
    )
    return file.getvalue().ljust(LARGEST_UPLOAD, b"\0")


def posts(_):
    yield "50,001 characters", "a" * (LONGEST_POST + 1), 422
    yield "a request of 2 MB", "a" * LARGEST_REQUEST, 413
    yield "101 tags", "[roll 1d6]" * 101, 422
    yield "100 tags of 1,000 dice", "[roll 1000d1000000]" * 100, 201
    yield "dice that explode without end", "[roll 1d1000000!>=2]" * 100, 422
    yield "quotations 50,000 deep", repeated(">"), 422
    yield "tags that never close", repeated("[roll "), 422
    for piece in ("![", "[a](", "*a", "- a\n", "@a "):
        yield f"{piece!r} to the limit", repeated(piece), 201


def pictures(_):
    yield "20 MB and a byte", bytes(LARGEST_UPLOAD + 1), 413
    yield "20 MB that isn't a picture", bytes(LARGEST_UPLOAD), 422
    yield "a PNG of 400 million pixels", picture(20_000, 20_000, "PNG", "1"), 422
    yield "a PNG of 26 million pixels", picture(5000, 5200, "PNG", "1"), 422
    yield "a PNG of one row", picture(25_000_000, 1, "PNG", "1"), 422
    yield "a PNG of one column", picture(1, 25_000_000, "PNG", "1"), 422
    yield "a JPEG of 52 million pixels", picture(7200, 7200, "JPEG"), 201
    yield "a JPEG that is decoded at its full size", picture(5100, 5100, "JPEG", exif=b"Exif\0\0II"), 201
    yield "a progressive JPEG of 52 million pixels", picture(7200, 7200, "JPEG", progressive=True), 422
    yield "a progressive JPEG of 36 million pixels", picture(6000, 6000, "JPEG", progressive=True), 201
    yield "a PNG of 25 million pixels", picture(5000, 5000, "PNG", "RGBA", compress_level=1), 201
    yield "a WebP of 26 million pixels", picture(5000, 5200, "WEBP", lossless=True, method=0), 422
    yield "a WebP of 25 million pixels", colourful_webp(5000), 201
    yield "a WebP that is decoded at its full size", colourful_webp(2560), 201
    yield (
        "an AVIF of 8.5 million pixels",
        picture(2915, 2915, "AVIF", "RGBA", subsampling="4:4:4", speed=10),
        201,
    )
    Image.merge("LA", [Image.effect_noise((2560, 2560), 80)] * 2).save(noise := BytesIO(), "PNG")
    yield "a PNG whose transparency is noise", noise.getvalue().ljust(LARGEST_UPLOAD, b"\0"), 201
    yield "a GIF of 25 million pixels", picture(5000, 5000, "GIF", "P", transparency=0), 201


def archives(table):
    opening, first, *_ = archive_of(table.site, table.game, table.gale.account.id).splitlines(keepends=True)
    yield "50 MB and a byte", bytes(LARGEST_ARCHIVE + 1), 413
    yield "a line of 50 MB", b"a" * LARGEST_ARCHIVE, 422
    yield "50 MB of blank lines", opening + b"\n" * (LARGEST_ARCHIVE - len(opening)), 422
    yield "a line of nothing but brackets", opening + b'{"parts":' + b"[" * (LONGEST_LINE - 20), 422
    front, salted = opening + first[: first.index(b"[{")], b'{"salt":"","data":"%b"}'
    for name, part, count in [
        ("six million parts", b"null", 6_000_000),
        ("the most missing parts", b"null", MOST_VALUES - 100),
        ("the most empty parts", salted % b"", MOST_VALUES // 7 - 100),
        ("a part of 32 MB", salted % (b"a" * (LONGEST_LINE - 2000)), 1),
        ("the same with an emoji", salted % ("🎲".encode() + b"a" * (LONGEST_LINE - 2000)), 1),
        ("a part of 8 MB with an emoji", salted % ("🎲".encode() + b"a" * (LONGEST_LINE // 4 - 2000)), 1),
    ]:
        yield name, front + b"[ " + b",".join([part] * count) + b"]}", 422


@pytest.mark.parametrize(
    "inputs", [posts, *(pytest.param(k, marks=pytest.mark.long) for k in (pictures, archives))]
)
def test_the_worst_inputs_are_answered_within_the_caps(table, env, inputs):
    path = {
        posts: f"threads/{table.thread}/posts",
        pictures: f"games/{table.game}/images",
        archives: "games/import",
    }
    headers = {"Authorization": f"Bearer {table.ann.token}"}
    with serving(env, "serve", "--no-worker", "--processes", "1") as server:
        (web,) = psutil.Process(server.pid).children()
        web.rlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
        for name, body, status in inputs(table):
            before = sum(web.cpu_times()[:2])
            web.rlimit(resource.RLIMIT_CPU, (int(before) + SECONDS, resource.RLIM_INFINITY))
            Path(f"/proc/{web.pid}/clear_refs").write_text("5")  # starts its peak of memory afresh
            sent = {"json": {"text": body}} if inputs is posts else {"data": body}
            answer = requests.post(f"{server.url}/api/{path[inputs]}", headers=headers, timeout=60, **sent)
            peak = int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{web.pid}/status").read_text())[1]) // 1024
            print(
                f"\n{name}: {answer.status_code}, {sum(web.cpu_times()[:2]) - before:.2f} s, {peak} MiB",
                end="",
            )
            assert answer.status_code == status, (name, answer.text[:300])
            assert peak <= MOST_MEMORY, name
