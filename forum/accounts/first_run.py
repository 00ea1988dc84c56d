"""The first run. Only whoever can read the server's output gets the link that makes the admin."""

import hmac

from events.keys import private_key
from events.site import Site
from forum.accounts.accounts import any_accounts


def setup_code(site: Site) -> str | None:
    """None once the site has an account."""
    with site.database.read() as con:
        if any_accounts(con):
            return None
    return hmac.digest(private_key(site.settings.data, "sessions"), b"setup", "sha256")[:16].hex()
