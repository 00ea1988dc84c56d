"""Sorts an event's plans, dice and facts by tag."""

from typing import Any

from events.audit.decisions import Decisions
from events.audit.findings import Wrong
from events.game.deciding import SEALED_FACT_PARTS, padding
from events.log.event import Event
from events.log.parts import Facts, Part

Tags = dict[int, list[Part]]
"""Without the empty facts that pad a sealed tag."""


def by_tag(decisions: Decisions, event: Event, indexes: tuple[int, ...]) -> Tags:
    tags: Tags = {}
    facts: dict[int, int] = {}
    last, padded = 0, set()
    for index in indexes:
        part: Any = event.parts[index]
        if part.tag < last or (part.tag in facts and not isinstance(part, Facts)):
            raise Wrong(event.position, "its tags are out of order.")
        last = part.tag
        if isinstance(part, Facts):
            facts[last] = facts.get(last, 0) + 1
            if not part.facts:
                if not part.outdated and part != padding(last, [])[0]:
                    raise Wrong(event.position, "it has an empty part that isn't padding.")
                padded.add(last)
                continue
        if decisions.holds(part.to):
            tags.setdefault(last, []).append(part)
    if any(facts[tag] != SEALED_FACT_PARTS for tag in padded) and not part.outdated:
        raise Wrong(event.position, "its padding is of the wrong length.")
    return tags
