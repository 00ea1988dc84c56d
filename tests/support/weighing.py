"""What a browser really loads of scripts and styles."""

import gzip
import re
from urllib.parse import urlsplit


def watch_loads(context):
    """Gives a set that fills with the address of each one that a page or its service worker asks for."""
    asked = set()
    context.on("request", lambda each: re.search(r"\.(js|css)$", each.url) and asked.add(each.url))
    return asked


def gzipped_sizes(context, addresses):
    return {urlsplit(each).path: len(gzip.compress(context.request.get(each).body())) for each in addresses}
