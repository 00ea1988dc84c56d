"""Which of a file's modifiers are in force. It also lists those of later levels, and of things put away."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec import Struct

from rules.sheet_files.dndbeyond.classes import Class
from rules.sheet_files.fifth_edition import DAMAGE_TYPES
from rules.sheet_files.node import Node

_OPTION_TYPES = (258900837, 306912077)
_FIRST_INCREASES = "__INITIAL_ASI"


class Grantor(Struct, frozen=True):
    """What grants a modifier. A `doubtful` one may not be the character's, and is only listed."""

    name: str
    of_class: Class | None = None
    item: Node | None = None
    doubtful: bool = False


Granted = Iterator[tuple[Node, Grantor]]


def granted(file: Node, classes: list[Class]) -> Granted:
    yield from _by_classes(file, classes)
    yield from _by_species(file, sum(each.level for each in classes))
    yield from _by_feats(file, classes)
    yield from _by_items(file)
    for group in ("background", "condition"):
        yield from ((modifier, Grantor(f"The {group}")) for modifier in file["modifiers"][group])


def _chosen(file: Node, group: str) -> Iterator[tuple[Node, int, str]]:
    """The modifiers of `group` less those of unchosen options, with their feature's id and option's name."""
    options = {option["definition.id"].whole(0): option for option in file["options"][group]}
    picked = {
        choice["optionValue"].whole(0): choice["componentId"].whole(0) for choice in file["choices"][group]
    }
    for modifier in file["modifiers"][group]:
        component, kind = modifier["componentId"].whole(0), modifier["componentTypeId"].whole(0)
        option = options.get(component)
        if option and option["definition.entityTypeId"].whole(kind) == kind:
            yield modifier, option["componentId"].whole(0), option["definition.name"].text()
        elif kind not in _OPTION_TYPES:
            yield modifier, component, ""
        elif component in picked:
            yield modifier, picked[component], ""


def _by_classes(file: Node, classes: list[Class]) -> Granted:
    # A modifier that names no feature has no level to wait for.
    optional = {0, *(choice["classFeatureId"].whole(0) for choice in file["optionalClassFeatures"])}
    replaced = {choice["affectedClassFeatureId"].whole(-1) for choice in file["optionalClassFeatures"]}
    for modifier, feature_id, option in _chosen(file, "class"):
        owner = next((each for each in classes if feature_id in each.features), None)
        if owner is None:
            doubtful = feature_id not in optional and any(each.features for each in classes)
            yield modifier, Grantor(option or "A class feature", doubtful=doubtful)
            continue
        feature = owner.features[feature_id]
        if (
            owner.has(feature)
            and feature_id not in replaced
            and (owner.first or _multiclass(modifier, feature))
        ):
            yield modifier, Grantor(option or feature["name"].text(), owner)


def _multiclass(modifier: Node, feature: Node) -> bool:
    starting_save = (
        modifier["type"].text() == "proficiency"
        and modifier["subType"].text().endswith("-saving-throws")
        and feature["requiredLevel"].whole(1) == 1
    )
    return modifier["availableToMulticlass"].value is not False and not starting_save


def _by_species(file: Node, level: int) -> Granted:
    traits = {trait["definition.id"].whole(0): trait["definition"] for trait in file["race.racialTraits"]}
    replaced = {choice["affectedRacialTraitId"].whole(-1) for choice in file["optionalOrigins"]}
    # A 2024 background's increases to scores take the place of an older species' own.
    if any(_gives_first_increases(feat["definition"]) for feat in file["feats"]):
        replaced |= {trait_id for trait_id, trait in traits.items() if _gives_first_increases(trait)}
    for modifier, trait_id, option in _chosen(file, "race"):
        trait = traits.get(trait_id, Node(None))
        if trait_id not in replaced and trait["requiredLevel"].whole(0) <= level:
            yield modifier, Grantor(option or trait["name"].text() or "The species")


def _gives_first_increases(definition: Node) -> bool:
    return any(category["tagName"].text() == _FIRST_INCREASES for category in definition["categories"])


def _by_feats(file: Node, classes: list[Class]) -> Granted:
    later = {found for each in classes for found, feature in each.features.items() if not each.has(feature)}
    feats = {feat["definition.id"].whole(0): feat["definition.name"].text() for feat in file["feats"]}
    reached = {
        feat["definition.id"].whole(0) for feat in file["feats"] if feat["componentId"].whole(0) not in later
    }
    for modifier, feat_id, _ in _chosen(file, "feat"):
        if feat_id in reached or feat_id not in feats:
            yield modifier, Grantor(feats.get(feat_id) or "A feat")


def _by_items(file: Node) -> Granted:
    """A weapon's modifiers come even if it is put away, since its attack is listed all the same."""
    listed = defaultdict(list)
    for modifier in file["modifiers.item"]:
        listed[modifier["componentId"].whole(0)].append(modifier)
    for item in file["inventory"]:
        definition = item["definition"]
        apart = listed.pop(definition["id"].whole(0), [])
        for modifier in list(definition["grantedModifiers"]) or apart:
            needs = modifier["requiresAttunement"]
            awake = item["isAttuned"].flag() or not (definition["canAttune"] if needs.unset else needs).flag()
            if awake and (_in_use(item) or (definition["damage"] and _is_for_its_weapon(modifier))):
                yield modifier, Grantor(definition["name"].text(), item=item)
    for strays in listed.values():
        yield from ((modifier, Grantor("An item that isn't carried", doubtful=True)) for modifier in strays)


def _is_for_its_weapon(modifier: Node) -> bool:
    kind = modifier["type"].text(), modifier["subType"].text()
    return kind == ("bonus", "magic") or (kind[0] == "damage" and kind[1] in DAMAGE_TYPES)


def _in_use(item: Node) -> bool:
    definition = item["definition"]
    only_carried = definition["canEquip"].value is False and not definition["isConsumable"].flag()
    return item["equipped"].flag() or only_carried
