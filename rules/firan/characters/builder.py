"""The character builder, in the rulebook's order."""

from collections.abc import Iterator

from rules.firan.characters.catalogues import on_offer
from rules.firan.characters.limits import (
    BUDGETS,
    HIGHEST_LEVEL,
    INFLUENCE,
    WIDEST_ATTRIBUTE,
    level,
    satellite_points,
    starting_level,
)
from rules.firan.characters.sheet import lines_in_play
from rules.firan.characters.status import STATUSES
from rules.firan.glossary import (
    ABOUT,
    ATTRIBUTE,
    ATTRIBUTES,
    CLASS,
    FEAT,
    LEVEL,
    POINTS,
    POINTS_FOR,
    PRIMARY,
    SATELLITE,
    SKILL,
    STORY,
)
from rules.state import Table
from rules.table.sheets.layout import Bounds, Fieldset, Rows, Slot, grouped
from rules.table.sheets.state import house
from rules.table.sheets.traits import Traits, of_kind

RACES = ("Firan", "Ticanee", "Bonduin", "Half-Shamibelian")
CLANS = tuple(
    f"{clan} Clan"
    for clan in ("Gold Dragon", "Hydra", "Cockatrice", "Griffon", "Chimera", "Bear", "Eagle", "Ticanee")
)
CULTURES = (*CLANS, "Bonduin slave", "Bonduin nomad", "Ticanee nomad", "Caldera City", "Old City ganger")
USUAL_SKILLS = (
    *("combat/dagger", "combat/sword", "craft(tailoring)", "dancing", "etiquette", "gossip", "intimidation"),
    *("knowledge(nobility)", "manipulation", "negotiation", "seduction"),
)
"""Only suggestions: the rulebook has no list."""
FOCUS = Slot("group", "Focus", "paragraph", hint="What the characters do together. The builder shows it.")

_LOWEST = -100
"""An NPC has no limits, so the form itself allows far more than a player may take."""
_INFLUENCE = Rows(
    PRIMARY, "Influence", least=_LOWEST, signed=True, blank=1, most=1, bounds=Bounds(1, INFLUENCE)
)
_ATTRIBUTE = Bounds(-WIDEST_ATTRIBUTE, WIDEST_ATTRIBUTE)
_ATTRIBUTE_GROUPS = {"Body": ATTRIBUTES[:3], "Mind and spirit": ATTRIBUTES[3:]}
_SECRET = "And what it would cost if it got out. Only you and the GM read it."
_STORY = (
    Slot(STORY, "Friend", "paragraph", hint="Who, and why."),
    Slot(STORY, "Enemy", "paragraph", hint="Who, and why."),
    Slot(STORY, "Secret", "paragraph", hint=_SECRET, private=True),
    Slot(STORY, "Back-story", "paragraph"),
)


def sheet_layout(table: Table, traits: Traits) -> Iterator[Fieldset]:
    start, focus = starting_level(table), FOCUS.among(house(table)).text()
    now = level(traits).value
    levels = "0 to 20, and about the same for everyone." if start is None else f"This game starts at {start}."
    basics = (
        Slot(ABOUT, "Race", "choice", ("", *RACES)),
        Slot(ABOUT, "Culture", "choice", ("", *CULTURES), "Where they grew up."),
        Slot(ABOUT, "Clan", "choice", ("", *CLANS), "The one they belong to now, if any."),
        Slot(ABOUT, "Gender", "text"),
        Slot(ABOUT, "Status", "choice", ("", *STATUSES)),
        Slot(
            LEVEL,
            "Level",
            hint=f"{levels} It sets the points below.",
            start=start or 0,
            always=True,
            bounds=Bounds(0, HIGHEST_LEVEL if start is None else max(start, now)),
        ),
    )
    yield Fieldset("The basics", basics, focus and f"The group's focus: {focus}", shown=lines_in_play)
    hint = "Each is -5 to +5, where 0 is ordinary. They total half the level, so lower one to raise another."
    attributes = (
        Slot(ATTRIBUTE, name, least=_LOWEST, signed=True, always=True, group=heading, bounds=_ATTRIBUTE)
        for name, heading in grouped(ATTRIBUTES, _ATTRIBUTE_GROUPS).items()
    )
    yield _bought("Attributes", hint, *attributes)
    hint = "Such as Noble or Guard. Their levels total the character's, so level 0 has none."
    yield _bought("Classes", hint, Rows(CLASS, "Levels", suggestions=on_offer(table, CLASS), least=1))
    hint = "Special abilities, such as Cutting Tongue. One at each odd level."
    yield _bought("Feats", hint, Rows(FEAT, suggestions=on_offer(table, FEAT), blank=4))
    # A suggestion replaces a skill of the same spelling, which on a saved sheet would need approval.
    offered = on_offer(table, SKILL) or (() if of_kind(traits, SKILL) else USUAL_SKILLS)
    skills = Rows(SKILL, "Points", suggestions=offered, least=1, signed=True, blank=8)
    yield _bought("Skills", "Such as gossip or combat/dagger. None can pass 3 + level.", skills)
    hint = "They start at 10 + Charisma and 10 + Constitution. Share a point a level between them."
    yield _bought(
        "Reputation and Health", hint, *(Slot(POINTS, name, always=True) for name in POINTS_FOR.values())
    )
    hint = "One group, such as a clan or a temple, with Influence 5."
    yield Fieldset("Primary affiliation", (_INFLUENCE,), hint, can_wait=True)
    satellites = _INFLUENCE._replace(kind=SATELLITE, blank=2, most=4)
    hint = "2 to 4 other groups with a claim on you."
    yield Fieldset(
        "Satellite affiliations",
        (satellites,),
        hint,
        lambda traits: [satellite_points(traits)],
        can_wait=True,
    )
    yield Fieldset("Story", _STORY, can_wait=True)


def _bought(title: str, hint: str, *items: Slot | Rows) -> Fieldset:
    return Fieldset(title, items, hint, lambda traits: [BUDGETS[items[0].kind].left(traits)], lines_in_play)
