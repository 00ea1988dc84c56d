"""What stands between the web server and the internet."""

import re
from collections.abc import Mapping

from events.errors import CannotStart


def read(environ: Mapping[str, str]) -> int:
    """The number of proxies, whose forwarded headers are believed."""
    proxies = environ.get("ROLLBOOK_PROXIES", "").strip() or "0"
    if not re.fullmatch("[0-9]", proxies):
        raise CannotStart("ROLLBOOK_PROXIES must be the number of proxies in front of the site, from 0 to 9.")
    return int(proxies)
