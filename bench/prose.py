"""Made-up Markdown, the same for Rollbook and for its peers, and a picture."""

from io import BytesIO
from random import Random

from PIL import Image

_WORDS = """the a and of to in on with her his their under over past ferry lantern parcel toll otter badger
magpie fox roof gutter chimney river fog bridge market bell rope ledger coin guild clerk boat stairs alley
window shutter night tide green wet narrow late quiet crooked borrowed sealed runs waits climbs counts listens
lies pays slips shouts follows remembers drops opens hides laughs almost never again slowly perhaps"""
WORDS = _WORDS.split()


def sentence(rng: Random, words: int) -> str:
    return " ".join(rng.choices(WORDS, k=words))


def long_post(rng: Random) -> str:
    """150 words: three paragraphs with emphasis, a quotation and a list."""

    def paragraph() -> str:
        first = f"{sentence(rng, 12).capitalize()} *{sentence(rng, 3)}* {sentence(rng, 6)}."
        return f"{first} {sentence(rng, 8).capitalize()} **{sentence(rng, 2)}**, {sentence(rng, 9)}."

    items = "\n".join(f"- {sentence(rng, 5)}" for _ in range(3))
    return "\n\n".join([paragraph(), f"> {sentence(rng, 15)}", paragraph(), items, paragraph()])


def short_post(rng: Random) -> str:
    return f"{sentence(rng, rng.randint(8, 30)).capitalize()}."


def picture() -> bytes:
    Image.new("RGB", (800, 600), "teal").save(file := BytesIO(), "PNG")
    return file.getvalue()
