"""Seats members at a game."""

from msgspec.structs import replace

from events.errors import Missing
from events.game.changes import MemberSeated
from events.game.state import Member, Role
from events.writing.writer import Writer, command
from rules.audience import TABLE
from rules.refusal import Refused

MOST_MEMBERS = 500


def seat(writer: Writer, account: str, name: str, role: Role) -> None:
    """Adds an account that the caller has found to be welcome. Someone who left gets their old seat back."""
    game = writer.state.game
    member = game.member_of(account)
    if member and member.role != "gone":
        return
    if game.options.archived:
        raise Refused("This game is archived, so nobody can join it.")
    if member is None and len(game.members) == MOST_MEMBERS:
        raise Refused(f"A game can have {MOST_MEMBERS} members at most.")
    member = (
        replace(member, role=role)
        if member
        else Member(len(game.members) + 1, account, writer.word(name, TABLE), role)
    )
    writer.append("change", MemberSeated(TABLE, writer.reader.member or member.id, member))


@command
def set_role(writer: Writer, member: int, role: Role) -> None:
    """A GM can give anyone any role, and anyone can leave."""
    if (member, role) != (writer.reader.member, "gone"):
        writer.require_gm()
    members = writer.state.game.members
    if member not in members or members[member].role == "gone":
        raise Missing
    if role != "gm" and not any(m.role == "gm" and m.account and m.id != member for m in members.values()):
        raise Refused("A game needs a GM. Make someone else a GM first.")
    if role != members[member].role:
        writer.append(
            "change", MemberSeated(TABLE, writer.reader.member, replace(members[member], role=role))
        )
