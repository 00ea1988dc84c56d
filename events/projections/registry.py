"""Every projection that a game has."""

from events.projections.record import RECORD
from events.projections.search import SEARCH
from events.projections.story import STORY

PROJECTIONS = {projection.name: projection for projection in (STORY, RECORD, SEARCH)}
