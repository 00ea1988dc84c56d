"""Draws the demo's banners, as silhouettes against a sky. The canvas is 300 by 100."""

from collections.abc import Iterable
from io import BytesIO
from math import sin
from random import Random

from PIL import Image, ImageDraw, ImageOps

SCALE = 6
LAMP = "#ffd98a"


class Sketch:
    def __init__(self, width: int, height: int, top: str, bottom: str) -> None:
        fade = Image.linear_gradient("L").resize((width * SCALE, height * SCALE))
        self._image = ImageOps.colorize(fade, top, bottom)
        self._pen = ImageDraw.Draw(self._image, "RGBA")

    def shape(self, colour: str, *points: float) -> None:
        self._pen.polygon([n * SCALE for n in points], colour)

    def box(self, colour: str, left: float, top: float, right: float, bottom: float) -> None:
        self.shape(colour, left, top, right, top, right, bottom, left, bottom)

    def oval(self, colour: str, x: float, y: float, across: float, down: float = 0) -> None:
        down = down or across
        self._pen.ellipse([n * SCALE for n in (x - across, y - down, x + across, y + down)], colour)

    def glow(self, colour: str, x: float, y: float, radius: float) -> None:
        for ring in range(12, 0, -1):
            self.oval(f"{colour}0c", x, y, radius * (1 + ring / 5))
        self.oval(colour, x, y, radius)

    def hills(self, colour: str, level: float, height: float, length: float) -> None:
        tops = (
            (x, level + height * (sin(x / length + level) + sin(x / length * 2.3) / 3)) for x in range(301)
        )
        self.shape(colour, 0, 100, *(n for top in tops for n in top), 300, 100)

    def houses(self, colour: str, places: Iterable[int], level: int, tallest: int) -> None:
        chance = Random(level + tallest)
        for x in places:
            top, right = level - chance.uniform(tallest / 3, tallest), x + chance.randint(9, 14)
            self.shape(colour, x, level, x, top, (x + right) / 2, top - 7, right, top, right, level)
            for _ in range(2):
                left, sill = chance.uniform(x + 2, right - 3), chance.uniform(top + 3, level - 2)
                self.box(LAMP, left, sill - 2, left + 1.2, sill)

    def water(self, colour: str, level: int, light: int) -> None:
        chance = Random(level)
        self.box(colour, 0, level, 300, 100)
        for y in range(level + 1, 100, 2):
            x, reach = light + chance.uniform(-6, 6), chance.uniform(3, 14)
            self.box("#fff3d055", x - reach, y, x + reach, y + 0.5)

    def file(self) -> bytes:
        self._image.save(file := BytesIO(), "JPEG", quality=92)
        return file.getvalue()


def ferry() -> bytes:
    art, dark = Sketch(300, 100, "#0e2a3a", "#6fb3a8"), "#081a22"
    art.glow("#f4f1d8", 205, 30, 8)
    art.houses("#2d5f68", range(-4, 300, 11), 70, 24)
    art.houses("#14343f", [*range(-2, 90, 12), *range(238, 300, 12)], 72, 42)
    art.water("#123843", 72, 205)
    art.shape(dark, 118, 76, 128, 81, 164, 81, 176, 73, 167, 86, 126, 86)
    art.shape(dark, 132, 81, 135, 68, 139, 68, 142, 81)
    art.oval(dark, 137, 66, 2.4)
    art.shape(dark, 144, 58, 144.8, 58, 130.8, 92, 130, 92)
    art.box(dark, 171, 62, 171.7, 78)
    art.glow("#a8ffc4", 171.3, 62, 2.2)
    return art.file()


def gallows() -> bytes:
    art, dark = Sketch(300, 100, "#5a2231", "#ffc877"), "#24121a"
    art.glow("#ffe9b8", 130, 50, 12)
    art.hills("#a5513f", 60, 5, 23)
    art.hills("#64302f", 68, 3, 17)
    art.water("#b3613f", 74, 130)
    art.shape(dark, 0, 62, 50, 68, 92, 82, 104, 100, 0, 100)
    art.shape(dark, 300, 58, 232, 64, 196, 80, 182, 100, 300, 100)
    for beam in (
        (232, 28, 234, 66),
        (212, 28, 236, 30),
        (215, 30, 215.5, 41),
        (79, 66, 81, 80),
        (206, 66, 208, 78),
    ):
        art.box(dark, *beam)
    for link in range(64):
        art.oval(dark, 80 + link * 2, 68 + 9 * sin(link / 20), 1.1, 0.7)
    return art.file()


def gala() -> bytes:
    art = Sketch(300, 100, "#1f1440", "#c97aa0")
    art.glow("#fdeedd", 90, 34, 7)
    art.houses("#5b3672", range(-4, 300, 11), 100, 44)
    for x, top, half in ((150, 40, 15), (124, 56, 8), (176, 56, 8)):
        art.oval("#21122f", x, top, half)
        art.shape("#21122f", x - 3, top - half + 1, x, top - half - 9, x + 3, top - half + 1)
        art.box("#21122f", x - half, top, x + half, 100)
        art.oval(LAMP, x, top + 9, 1.6, 3.5)
    art.houses("#21122f", range(-2, 300, 12), 104, 28)
    for x in range(4, 300, 10):
        art.glow(LAMP, x, 72 + 9 * abs(sin(x / 32)), 1)
    return art.file()


def weir() -> bytes:
    art, dark = Sketch(300, 100, "#16202e", "#93a9b8"), "#10171f"
    art.glow("#e8eef0", 110, 32, 8)
    art.hills("#475b6b", 58, 6, 27)
    art.hills("#2c3b49", 67, 3, 13)
    art.water("#27394a", 72, 110)
    art.shape(dark, 168, 84, 172, 40, 185, 16, 193, 42, 191, 84)
    art.shape(dark, 190, 84, 191, 66, 224, 72, 234, 84)
    art.glow("#bfe8d8", 182, 48, 3)
    return art.file()


def ship() -> bytes:
    art, dark = Sketch(300, 100, "#4d8fcb", "#f4f0dc"), "#33241c"
    for x, y in ((50, 34), (66, 30), (80, 36), (236, 42), (252, 38)):
        art.oval("#ffffff99", x, y, 17, 5)
    art.hills("#3a79a8", 72, 1, 5)
    for x, top in ((132, 28), (152, 18), (172, 30)):
        art.box(dark, x - 0.4, top - 4, x + 0.4, 72)
        for head, foot, half in ((top, top + 14, 6), (top + 16, 65, 8)):
            art.shape("#fffaf0", x - half, head, x + half, head, x + half + 3, foot, x - half + 1, foot)
    art.shape(dark, 114, 63, 126, 64, 128, 69, 184, 69, 204, 61, 182, 81, 120, 81)
    art.hills("#245d8c", 80, 1.5, 6)
    art.hills("#17436b", 91, 2, 8)
    return art.file()
