"""Opens the site that the environment describes."""

import os

import sqlalchemy as sa

from events.errors import CannotStart
from events.settings import Settings
from events.site import Site
from events.store.migrate import migrate
from forum.features import feature_modules


def open_site() -> Site:
    """With its database at this release's schema."""
    os.umask(0o077)
    settings = Settings.read(os.environ)
    for feature in feature_modules("settings"):
        feature.read(os.environ)
    try:
        site = Site(settings)
        migrate(site.database)
    except OSError as error:
        raise CannotStart(f"The data folder (ROLLBOOK_DATA) can't be used: {error}") from None
    except sa.exc.DBAPIError as error:
        raise CannotStart(f"The database (ROLLBOOK_DATABASE_URL) can't be used: {error.orig}") from None
    return site
