"""Reads a mail server's refusal: whose fault it is, and whether to try again.

A server reports a wrong setting at whichever step it checks it, with the codes that it uses for a wrong
address. So a letter is dropped only where the answer is plainly about its recipient or its content.
"""

import re
from typing import Literal

from forum.people.mail.undelivered import Undelivered, quoted

SmtpStep = Literal["connection", "sign-in", "sender", "recipient", "letter"]
Fault = Literal["server", "policy", "recipient"]
"""`server` stops every letter. `policy` is for the host to mend too, but may let some through."""

_ADDRESS = re.compile(r"[^\s<>]+@[^\s<>]+")
_OF_SETTINGS = re.compile(
    r"relay(?! recipient table)|sender|send.?as|from address|authenticat|not verified|client host|helo"
    r"|sending (limit|quota)|\b5\.1\.[78]\b",
    re.IGNORECASE,
)
# The numbers are RFC 3463's, for a mailbox or a domain that is wrong, gone, shut or full.
_OF_RECIPIENT = re.compile(
    r"\b[45]\.(1\.(1|2|3|6|10)|2\.[12])\b|(unknown|no such|invalid) (user|recipient|mailbox)"
    r"|(user|recipient|mailbox) (unknown|not found|does not exist)|unroute?able address|gr[ae]ylist",
    re.IGNORECASE,
)


class Unsent(Undelivered):
    def __init__(self, fault: Fault, reason: str, answer: str = "", *, final: bool = False) -> None:
        super().__init__(reason, answer, final=final)
        self.fault = fault


def refusal(step: SmtpStep, code: int, text: str) -> Unsent:
    words, lasting = _ADDRESS.sub("", text), code >= 500
    fault: Fault = "policy" if step in ("recipient", "letter") else "server"
    of_this_letter = fault == "policy" and not _OF_SETTINGS.search(words)
    if of_this_letter and _OF_RECIPIENT.search(words):
        fault = "recipient"
    final = lasting and of_this_letter and (fault == "recipient" or step == "letter")
    what = "to pass the email on" if (step, fault) == ("recipient", "policy") else f"the {step}"
    return Unsent(fault, f"The mail server refused {what} ({code}).", quoted(f"{code} {text}"), final=final)
