"""Draws the demo's portraits: a head and shoulders, on a canvas of 64 by 64."""

from typing import Literal

from forum.hosting.demo.banners import Sketch

Style = Literal["short", "long", "beard", "hood", "fox", "badger"]
_DARK, _PALE = "#241c1a", "#f6efe2"


def portrait(style: Style, skin: str, hair: str, clothes: str) -> bytes:
    art = Sketch(64, 64, "#efe3c8", clothes)
    if style in ("long", "hood"):
        art.oval(hair, 32, 35, 18, 25)
    art.oval(clothes, 32, 68, 27, 20)
    art.oval("#00000055", 32, 68, 27, 20)
    art.shape(skin, 27, 40, 37, 40, 38, 49, 32, 56, 26, 49)
    (_beast if style in ("fox", "badger") else _person)(art, style, skin, hair)
    return art.file()


def _person(art: Sketch, style: Style, skin: str, hair: str) -> None:
    art.oval(hair, 32, 25, 14, 13)
    art.oval(skin, 32, 31, 11.5, 14)
    art.shape(hair, 19, 29, 22, 17, 32, 14, 42, 17, 45, 29, 37, 21, 28, 24)
    if style == "beard":
        art.shape(hair, 20, 31, 25, 38, 32, 36, 39, 38, 44, 31, 42, 44, 32, 53, 22, 44)
    for x in (27, 37):
        art.oval(_DARK, x, 31, 1.2, 1.5)
        art.box(hair, x - 2.4, 27.2, x + 2.4, 28)
    art.shape("#00000026", 32, 31, 33.6, 36, 31, 36)
    art.oval("#8a4438", 32, 39.6, 2.8, 0.7)


def _beast(art: Sketch, style: Style, fur: str, markings: str) -> None:
    for side in (-1, 1):
        if style == "fox":
            art.shape(markings, 32 + side * 4, 20, 32 + side * 17, 7, 32 + side * 15, 28)
        else:
            art.oval(markings, 32 + side * 12, 19, 4.5)
    art.oval(fur, 32, 30, 15, 13)
    art.shape(fur, 14, 34, 32, 20, 50, 34, 32, 48)
    for side in (-1, 1):
        if style == "fox":
            art.shape(_PALE, 32 + side * 18, 34, 32 + side * 6, 35, 32, 44, 32, 48)
        else:
            art.shape(markings, 32 + side * 4, 18, 32 + side * 11, 21, 32 + side * 11, 34, 32 + side * 3, 42)
        art.oval(_PALE, 32 + side * 7, 30, 2)
        art.oval(_DARK, 32 + side * 7, 30, 1.3)
    art.oval(_DARK, 32, 44.5, 2.6, 2)
