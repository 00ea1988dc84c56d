"""Prints the events a second at which `eventsourcing` rebuilds an aggregate from the SQLite file named."""

import sys
import time
from statistics import median

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate

EVENTS = 100_000


class Tally(Aggregate):
    """Event classes, which are faster than the library's decorator."""

    def __init__(self):
        self.total = 0

    class Rolled(Aggregate.Event):
        who: str
        dice: str
        value: int

        def apply(self, tally):
            tally.total += self.value


def rebuild(application, tally):
    began = time.perf_counter()
    assert application.repository.get(tally.id).total == tally.total
    return EVENTS / (time.perf_counter() - began)


if __name__ == "__main__":
    application = Application(
        env={"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": sys.argv[1]}
    )
    tally = Tally()
    for number in range(1, EVENTS):
        tally.trigger_event(Tally.Rolled, who=f"member{number % 5}", dice="5d6", value=number % 6)
    application.save(tally)
    print(median(rebuild(application, tally) for _ in range(3)))
