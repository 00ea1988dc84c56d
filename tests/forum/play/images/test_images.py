import random
import re
import struct
from io import BytesIO

import pytest
from PIL import ExifTags, Image, ImageChops

from forum.play.images import encoding, pixels, sizes
from forum.play.images.encoding import LARGEST_UPLOAD, encode
from forum.play.images.pixels import read_pixels
from rules.refusal import Refused
from tests.support.cast import add_character


def saved(image, kind, **options):
    image.save(output := BytesIO(), kind, **options)
    return output.getvalue()


def photograph():
    """Stored on its side, as a phone held upright stores it."""
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Model] = 6, "Telltale Phone"
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSLatitudeRef] = "N"
    return saved(Image.new("RGB", (3000, 1500), "teal"), "JPEG", exif=exif, comment="Telltale")


def send(who, method, path, data):
    return who.app.test_client().open(
        f"/api{path}", method=method, data=data, headers={"Authorization": f"Bearer {who.token}"}
    )


def test_a_photograph_comes_out_upright_smaller_and_without_its_metadata():
    encoded = encode(photograph())
    image = Image.open(BytesIO(encoded.webp))
    assert (image.format, image.size, dict(image.getexif())) == ("WEBP", (1280, 2560), {})
    assert b"Telltale" not in encoded.webp


@pytest.mark.parametrize(
    ("image", "kind"),
    [
        (Image.new("RGB", (9, 9), "grey").convert(mode), kind)
        for mode, kind in [("CMYK", "JPEG"), ("L", "GIF"), ("LA", "PNG"), ("RGB", "AVIF")]
    ]
    + [(Image.new("I;16", (9, 9), 128 * 256), "PNG")],
)
def test_other_kinds_of_picture_keep_their_colour(image, kind):
    assert Image.open(BytesIO(encode(saved(image, kind)).webp)).getpixel((4, 4))[:3] == pytest.approx(
        (128,) * 3, abs=4
    )


@pytest.mark.parametrize("mode", ["LA", "RGBA", "P"])
def test_what_is_transparent_stays_so(mode):
    clear = saved(Image.new(mode, (9, 9)), "PNG", **{"transparency": 0} if mode == "P" else {})
    assert Image.open(BytesIO(encode(clear).webp)).getpixel((4, 4))[3] == 0


@pytest.mark.parametrize("size", [(3001, 1777), (40, 9000), (300, 200)])
def test_shrinking_by_strips_leaves_no_seam(size):
    noise = Image.effect_noise(size, 80)
    small = read_pixels(saved(noise, "PNG", compress_level=0), 1000).convert("L")
    assert max(small.size) == min(1000, max(size))
    assert ImageChops.difference(small, noise.resize(small.size)).getextrema()[1] <= 1


@pytest.mark.parametrize(("alpha", "size"), [(255, (120, 60)), (254, (40, 20))])
def test_only_a_picture_that_is_really_transparent_is_kept_smaller(monkeypatch, alpha, size):
    monkeypatch.setattr(encoding, "MOST_WITH_TRANSPARENCY", 800)
    assert encode(saved(Image.new("RGBA", (120, 60), (9, 9, 9, alpha)), "PNG"))[:2] == size


def test_a_battle_map_of_twelve_million_pixels_is_taken_as_a_webp():
    encoded = encode(saved(Image.new("RGB", (4000, 3000), "teal"), "WEBP", method=0))
    assert (encoded.width, encoded.height) == (2560, 1920)


@pytest.mark.parametrize(
    "options",
    [{}, {"lossless": True}, {"save_all": True, "append_images": [Image.new("RGBA", (400, 200), "blue")]}],
)
def test_a_large_webp_comes_out_upright_and_as_clear_as_it_was(monkeypatch, options):
    monkeypatch.setattr(pixels, "_LARGE_WEBP", 0)
    image, exif = Image.new("RGBA", (400, 200)), Image.Exif()
    image.paste("red", (0, 0, 200, 200))
    exif[ExifTags.Base.Orientation] = 6
    small = read_pixels(upload := saved(image, "WEBP", exif=exif, **options), 100)
    assert (small.size, small.getpixel((25, 75))[3]) == ((50, 100), 0)
    assert small.getpixel((25, 25)) == pytest.approx((255, 0, 0, 255), abs=4)
    with pytest.raises(Refused, match="damaged"):
        read_pixels(upload[: len(upload) // 2], 100)


def test_only_a_jpeg_in_several_scans_is_counted_at_its_whole_size(monkeypatch):
    monkeypatch.setattr(sizes, "_MOST_BYTES", 1000)
    image = Image.new("RGB", (64, 64))
    plain = saved(image, "JPEG", comment=b"\xff\xda\0\x08\x01")
    assert (
        encode(plain).width == encode(saved(image, "MPO", save_all=True, append_images=[image])).width == 64
    )
    by_channel = plain.replace(b"\xff\xda\0\x0c\x03", b"\xff\xda\0\x08\x01")
    for upload in (saved(image, "JPEG", progressive=True), by_channel):
        with pytest.raises(Refused, match="progressive"):
            encode(upload)


def exif_with(*entries):
    """An orientation of 6, and then each entry as its tag, type, count and value."""
    rows = [struct.pack(">HHI4s", *entry) for entry in [(274, 3, 1, b"\0\6"), *entries]]
    return b"Exif\0\0MM\0*\0\0\0\x08" + struct.pack(">H", len(rows)) + b"".join(rows) + bytes(4)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
@pytest.mark.parametrize(
    "entries",
    [
        [(282, 2, 3, b"72")],
        [(282, 1, 1, b"H"), (296, 3, 1, b"\0\2")],
        [(305, 3, 1, b"\0\1")],
        [(0x8825, 2, 2, b"x")],
    ],
    ids=["resolution as text", "resolution as a byte", "software as a number", "location as text"],
)
def test_a_photograph_with_odd_exif_still_comes_out_upright(kind, entries):
    assert encode(saved(Image.new("RGB", (8, 4)), kind, exif=exif_with(*entries)))[:2] == (4, 8)


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_no_damage_to_its_exif_loses_a_photograph():
    chance, exif = random.Random(0), exif_with((282, 3, 1, b"\0H"), (296, 3, 1, b"\0\2"), (305, 2, 2, b"x"))
    for _ in range(200):
        damaged = bytearray(exif)
        damaged[chance.randrange(6, len(exif))] = chance.randrange(13)
        assert sorted(encode(saved(Image.new("RGB", (8, 4)), "JPEG", exif=bytes(damaged)))[:2]) == [4, 8]


def press_profile():
    """An ICC profile of a press whose inks all print grey: lightness 50 with any colour, and 0 with black."""
    ramp, corners = bytes(range(256)), bytes([255, 128, 128, 0, 128, 128] + [128, 128, 128, 0, 128, 128] * 7)
    matrix = struct.pack(">9i", *(65536 * (n % 4 == 0) for n in range(9)))
    table = b"mft1" + bytes([0, 0, 0, 0, 4, 3, 2, 0]) + matrix + ramp * 4 + corners + ramp * 3
    header = struct.pack(">I4xI12s12x4s", 144 + len(table), 0x02100000, b"prtrCMYKLab ", b"acsp")
    return header.ljust(128, b"\0") + struct.pack(">I4sII", 1, b"A2B0", 144, len(table)) + table


@pytest.mark.parametrize(
    ("profile", "colour"),
    [(press_profile(), (119,) * 3), (b"broken", (0, 255, 255))],
    ids=["whole", "broken"],
)
def test_inks_are_shown_as_their_profile_says(profile, colour):
    cyan = saved(Image.new("CMYK", (9, 9), (255, 0, 0, 0)), "JPEG", icc_profile=profile)
    assert Image.open(BytesIO(encode(cyan).webp)).getpixel((4, 4)) == pytest.approx(colour, abs=4)


UNREADABLE = [
    (b"", "No picture was chosen"),
    (photograph()[:2000], "damaged or cut short"),
    (saved(Image.new("RGB", (99, 99)), "AVIF")[:-20], "damaged or cut short"),
    (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "HEIC photo.*Export it as a JPEG"),
    (b"\0\0\0\x18ftypmif1\0\0\0\0mif1heic", "HEIC photo"),
    (b"\0\0\0\x14ftypqt  \0\0\0\0qt  ", "a video"),
    (b"<svg onload='x'/>", "SVG drawing.*export it as a PNG"),
    (b"\xef\xbb\xbf<?xml version='1.0'?>\r\n<!-- A map -->\r\n<svg/>", "SVG drawing"),
    *((saved(Image.new("RGB", (9, 9)), kind), kind) for kind in ("TIFF", "BMP", "PDF")),
    (b"<!DOCTYPE html><svg/>", "isn't a JPEG"),
]


@pytest.mark.parametrize(("upload", "reason"), UNREADABLE, ids=[reason for _, reason in UNREADABLE])
def test_a_file_that_cannot_be_used_is_named(upload, reason):
    with pytest.raises(Refused, match=reason):
        encode(upload)


@pytest.mark.both_databases
def test_a_picture_has_its_size_and_a_link_only_for_those_who_may_see_it(table):
    picture = send(
        table.ann, "POST", f"/games/{table.game}/images", saved(Image.new("L", (40, 30)), "PNG")
    ).json
    address, markdown = f"/images/{picture['id']}", picture["markdown"]
    assert (
        "width" not in table.bo.post(table.thread, f"A guess: {markdown} ![](/images/{table.game}-1)")["html"]
    )
    post = table.ann.post(table.thread, f"{markdown} [{markdown}](https://example.org) {markdown}")["id"]
    html = table.bo.api("GET", f"/posts/{post}")["html"]
    assert html.count(f'<img src="{address}" width="40" height="30"') == 3
    assert re.findall('<a href="(.*?)"', html) == [address, "https://example.org", address]


def test_too_many_pixels_or_bytes_are_refused(table):
    with pytest.raises(Refused, match="million pixels"):
        encode(saved(Image.new("1", (8000, 8000)), "PNG"))
    path = f"/games/{table.game}/images"
    assert send(table.ann, "POST", path, bytes(LARGEST_UPLOAD + 1)).status_code == 413
    assert send(table.ann, "POST", path, photograph() + bytes(5_000_000)).status_code == 201


@pytest.mark.both_databases
def test_a_picture_is_as_private_as_the_passage_that_shows_it(table):
    picture = send(table.ann, "POST", f"/games/{table.game}/images", photograph()).json

    def seen():
        return [
            who.browser.get(picture["url"]).status_code == 200 for who in (table.ann, table.gale, table.bo)
        ]

    table.ann.post(table.thread, f"[whisper GM]{picture['markdown']}[/whisper]")
    table.bo.post(table.thread, f"A guess: {picture['markdown']}")
    assert seen() == [True, True, False]
    post = table.ann.post(table.thread, picture["markdown"])
    assert f'<img src="/images/{picture["id"]}"' in post["html"]
    assert seen() == [True, True, True]
    table.ann.api("DELETE", f"/posts/{post['id']}")
    assert seen() == [True, True, False]


def test_the_upload_page_can_be_reloaded_and_a_refused_portrait_gets_its_form_back(table):
    path, hero = f"/games/{table.game}/images", add_character(table, table.ann, "Mira")
    added = table.ann.submit(path, picture=(BytesIO(saved(Image.new("RGB", (9, 9)), "PNG")), "map.png"))
    assert f"](/images/{table.game}-" in table.ann.page(added.location)
    assert table.bo.browser.get(added.location).status_code == 404
    for form in (path, f"/characters/{table.game}-{hero}/portrait"):
        refused = table.ann.submit(form, picture=(BytesIO(b"text"), "map.png"))
        assert (refused.status_code, 'type="file"' in refused.text) == (422, True)
