"""The character builder, in the rulebook's order."""

from collections.abc import Iterator

from rules.firan.catalogues import on_offer
from rules.firan.limits import BUDGETS, satellite_points, starting_level
from rules.firan.scores import points
from rules.firan.state import (
    ABOUT,
    ATTRIBUTE,
    ATTRIBUTES,
    CLASS,
    DAMAGE_TO,
    FEAT,
    LEVEL,
    POINTS,
    PRIMARY,
    SATELLITE,
    SKILL,
    STORY,
    Firan,
)
from rules.firan.status import STATUSES
from rules.table.sheets.layout import Part, Rows, Slot
from rules.table.sheets.traits import Traits, of_kind, trait_of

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
BASICS, SCORES, SKILLS, STAMINA = "The basics", "Attributes", "Skills", "Reputation and Health"

_LOWEST = -100
"""An NPC has no limits, so the form itself allows far more than a player may take."""


def layout(state: Firan, traits: Traits) -> Iterator[Part]:
    start = starting_level(state)
    levels = "0 to 20, and about the same for everyone." if start is None else f"This game starts at {start}."
    basics = (
        Slot(ABOUT, "Race", "choice", ("", *RACES)),
        Slot(ABOUT, "Culture", "choice", ("", *CULTURES), "Where they grew up."),
        Slot(ABOUT, "Clan", "choice", ("", *CLANS), "The one they belong to now, if any."),
        Slot(ABOUT, "Gender", "text"),
        Slot(ABOUT, "Status", "choice", ("", *STATUSES)),
        Slot(LEVEL, "Level", hint=f"{levels} It sets the points below.", start=start or 0, always=True),
    )
    focus = trait_of(state.house, FOCUS.kind, FOCUS.name).note()
    yield Part(BASICS, basics, focus and f"The group's focus: {focus}")
    attributes = (Slot(ATTRIBUTE, name, least=_LOWEST, signed=True, always=True) for name in ATTRIBUTES)
    yield _part(
        SCORES,
        "Each is -5 to +5, where 0 is ordinary. They total half the level, so lower one to raise another.",
        *attributes,
    )
    classes = Rows(CLASS, "Levels", suggestions=on_offer(state, CLASS), least=1)
    yield _part(
        "Classes", "Such as Noble or Guard. Their levels total the character's, so level 0 has none.", classes
    )
    yield _part(
        "Feats",
        "Special abilities, such as Cutting Tongue. One at each odd level.",
        Rows(FEAT, suggestions=on_offer(state, FEAT), blank=4),
    )
    # A suggestion replaces a skill of the same spelling, which on a saved sheet would need approval.
    usual = () if of_kind(traits, SKILL) else USUAL_SKILLS
    skills = Rows(SKILL, "Points", suggestions=on_offer(state, SKILL) or usual, least=1, signed=True, blank=8)
    yield _part(SKILLS, "Such as gossip or combat/dagger. None can pass 3 + level.", skills)
    hint = "They start at 10 + Charisma and 10 + Constitution. Share a point a level between them."
    yield _part(STAMINA, hint, *(Slot(POINTS, points(name), always=True) for name in DAMAGE_TO))
    primary = Rows(PRIMARY, "Influence", least=_LOWEST, signed=True, blank=1, most=1)
    hint = "One group, such as a clan or a temple, with Influence 5. This and all below can wait."
    yield Part("Primary affiliation", (primary,), hint)
    yield Part(
        "Satellite affiliations",
        (primary._replace(kind=SATELLITE, blank=2, most=4),),
        "2 to 4 other groups with a claim on you.",
        lambda traits: [satellite_points(traits)],
    )
    secret = "And what it would cost if it got out. Only you and the GM read it."
    story = (
        Slot(STORY, "Friend", "paragraph", hint="Who, and why."),
        Slot(STORY, "Enemy", "paragraph", hint="Who, and why."),
        Slot(STORY, "Secret", "paragraph", hint=secret, private=True),
        Slot(STORY, "Back-story", "paragraph"),
    )
    yield Part("Story", story)


def _part(title: str, hint: str, *items: Slot | Rows) -> Part:
    return Part(title, items, hint, lambda traits: [BUDGETS[items[0].kind].left(traits)])
