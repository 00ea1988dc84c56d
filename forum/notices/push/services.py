"""Decides where a push may go. A browser gives the address, so any member could make one up."""

import os
import re

from forum.notices.push import settings
from forum.notices.webhooks.settings import split_origin
from rules.refusal import Refused

KNOWN = (
    "fcm.googleapis.com",
    "jmt17.google.com",
    "updates.push.services.mozilla.com",
    "*.push.apple.com",
    "*.notify.windows.com",
)
"""Those of Chrome, Chromium, Firefox, Safari and Edge. A star stands for one label."""
LONGEST_ENDPOINT = 2000


def service_of(endpoint: str) -> str:
    """The entry that allows `endpoint` today."""
    origin, path = split_origin(endpoint)
    whole = "://" in endpoint.removesuffix(path) and re.fullmatch(r'/[!"$-~]*', path)
    if origin is None or not whole or len(endpoint) > LONGEST_ENDPOINT:
        raise Refused("That isn't the address of a push subscription.")
    if origin in settings.read(os.environ):
        return str(origin)
    for name in (origin.host, f"*.{origin.host.partition('.')[2]}"):
        if name in KNOWN and (origin.scheme, origin.port) == ("https", 443):
            return name
    raise Refused(f"This browser's push service, {origin}, isn't allowed here. The site's host can allow it.")
