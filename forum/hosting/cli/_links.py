from events.site import Site


def link_to(site: Site, path: str) -> str:
    """A site with no `ROLLBOOK_URL` is taken to be where `rollbook serve` listens by default."""
    return (site.settings.url or "http://127.0.0.1:8000") + path
