"""How much a pack can hold."""

from rules.decision import Decision
from rules.refusal import Refused
from rules.table.items.pack import MOST_KINDS, MOST_OF_A_KIND, holder_name, lots_of, sees_into


def require_room(decision: Decision, holder: int, secret: bool) -> None:
    """After adding to it. Whoever can't see in is held only to what they put there, or they could count."""
    table, sender = decision.table, decision.sender
    lots, who = [*lots_of(table, holder, secret).values()], holder_name(table, holder)
    if not (seen := sees_into(table, sender, holder, secret)):
        lots = [lot for lot in lots if lot.slipped_by == sender.member]
    if sum(lot.count > 0 for lot in lots) > MOST_KINDS:
        raise Refused(f"{who} can hold {MOST_KINDS} kinds of thing at most.")
    if seen and any(lot.count > MOST_OF_A_KIND for lot in lots):
        raise Refused(f"{who} can hold {MOST_OF_A_KIND:,} of one thing at most.")
