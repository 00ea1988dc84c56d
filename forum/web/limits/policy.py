"""Every limit. A route names its kind with `limited`."""

from typing import Literal

from forum.web.limits.counting import Limit

MINUTE, HOUR = 60, 3600

LimitKind = Literal[
    "sign-in",
    "password",
    "register",
    "newcomer",
    "forgot",
    "post",
    "preview",
    "upload",
    "export",
    "search",
    "ask",
    "test",
    "other",
]

# Each account has its own count, and so has each guest's address.
LIMITS: dict[LimitKind, Limit] = {
    "sign-in": Limit("failed sign-ins from this address", 60, 10 * MINUTE),
    "password": Limit("failed tries at a password", 10, 10 * MINUTE),
    "register": Limit("tries at making an account", 20, HOUR),
    "newcomer": Limit("tries at applying without an account", 10, HOUR),
    "forgot": Limit("requests for a reset link", 10, HOUR),
    "post": Limit("posts and edits", 60, MINUTE),
    "preview": Limit("previews", 120, MINUTE),
    "upload": Limit("uploads", 30, 10 * MINUTE),
    "export": Limit("exports, imports and audits", 20, 10 * MINUTE),
    "search": Limit("searches and long views", 60, MINUTE),
    "ask": Limit("new games, applications and reports", 30, HOUR),
    "test": Limit("tests of email, webhooks and pushes", 10, 10 * MINUTE),
    "other": Limit("changes", 300, MINUTE),
}

# One address runs out well before the name does, so it can't keep the name's owner out.
NAME_FROM_ADDRESS = Limit("failed sign-ins to this account", 10, 10 * MINUTE)
NAME_FROM_ANYWHERE = Limit("failed sign-ins to this account from new browsers", 50, 10 * MINUTE)
# The failures above are given back when the password is right. This is not, since hashing is slow.
PASSWORD_CHECKS = Limit("passwords to check", 60, MINUTE)
# No longer than a link lasts, so whoever is refused has a working one in their mail.
RESETS_FOR_NAME = Limit("reset links for this account", 3, HOUR)

# In milliseconds of processor time, since one contrived text can cost as much as a thousand plain ones.
EFFORT = Limit("posts and previews that are slow to read", 10_000, MINUTE)
FREE_EFFORT = 100

LaneName = Literal["passwords", "pictures", "files", "views", "tests", "excess", "refusals"]

# The rest hold for each web process. Slow work has lanes of its own, and so never takes a page's thread.
THREADS: dict[LaneName, int] = {
    "passwords": 2,
    "pictures": 1,  # Decoding one can take over a hundred megabytes.
    "files": 2,
    "views": 2,
    "tests": 2,
    "excess": 2,
    "refusals": 1,
}
LANES: dict[LimitKind, LaneName] = {
    "sign-in": "passwords",
    "password": "passwords",
    "register": "passwords",
    "newcomer": "passwords",
    "upload": "pictures",
    "export": "files",
    "search": "views",
    "test": "tests",
}

ORDINARY_THREADS = 4
"""For reads, and as many again for writes, which may have to wait for the database."""

IN_TURN = 0.01
"""The most seconds that a request waits, on SQLite, so as not to run beside another."""

SHARE, QUICK = 2, 0.05
"""One person's part of those. Once a request has had it for these seconds, their others go to `excess`."""

UNDER_WAY = 100
"""One person's requests that are in a lane, or are arriving or leaving slowly."""

MEMBER_BYTES, GUEST_BYTES = 1_000_000_000, 10_000_000
"""The most that the bodies of those may come to."""

GIVEN_BACK = 10
"""Past those limits, this many of a person's forms at once are read only to return their text."""
