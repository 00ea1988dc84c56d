"""A GM's answer to an application. A yes to a newcomer makes their account."""

from werkzeug.exceptions import NotFound

from events.writing.clashes import require_unchanged
from events.writing.members import seat
from events.writing.writer import Actor, Writer
from forum.people.accounts.accounts import lock_accounts
from forum.people.accounts.newcomers import Newcomer, admit, find_newcomer, hold
from forum.people.inbox.inbox import notify
from forum.people.mail.outbox import mail_is_set_up, send_later
from forum.play.directory.applications import LABELS, drop_waiting, mark_declined, waiting_for

_YES = """A GM has accepted your application, so you now have an account. Sign in as {name}, with the password
that you chose when you applied:

{url}/login?next=/games/{game}
"""
_NO = """The GM has declined the application that you made as {name}. Other games may have room:

{url}/directory
"""
_UNASKED = "\nIf you made no application, do nothing. This address gets no notifications.\n"


def answer(actor: Actor, applicant: str, *, accepted: bool, version: str = "") -> None:
    def decide(writer: Writer) -> None:
        writer.require_gm()
        # Another game may be accepting the same newcomer.
        lock_accounts(writer.con)
        found = next((each for each in waiting_for(writer) if each.applicant == applicant), None)
        if found is None:
            raise NotFound("That application was withdrawn, has expired, or was answered already.")
        rewritten = f"{found.name} has rewritten the application since you read it."
        require_unchanged(version, found.values, LABELS, rewritten)
        newcomer = find_newcomer(writer.con, applicant)
        if accepted:
            if newcomer:
                admit(writer.con, newcomer, actor.account)
            seat(writer, applicant, found.name, "player")
            drop_waiting(writer.con, actor.game, applicant)
        else:
            if newcomer:
                hold(writer.con, newcomer)
            mark_declined(writer.con, actor.game, applicant)
        notify(
            writer.con, [applicant], actor.game, "accepted" if accepted else "declined", writer.time % 2**31
        )
        if newcomer and newcomer.address and mail_is_set_up():
            _write_to(writer, newcomer, _YES if accepted else _NO)

    actor.write(["answer", applicant, accepted], decide)


def _write_to(writer: Writer, newcomer: Newcomer, letter: str) -> None:
    body = letter.format(name=newcomer.name, url=writer.site.settings.url, game=writer.id) + _UNASKED
    # A game that has left the directory keeps its name from those whom it turns down.
    named = letter == _YES or writer.state.game.options.recruiting
    subject = f"Your application to {writer.name if named else 'a game'}"
    send_later(writer.con, newcomer.address, subject, body)
