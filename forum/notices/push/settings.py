"""The push services that the operator allows, beside the browsers' own."""

from collections.abc import Mapping

from forum.notices.webhooks.settings import Origin, listed_origins


def read(environ: Mapping[str, str]) -> list[Origin]:
    return listed_origins(environ, "ROLLBOOK_PUSH_HOSTS", "push.example.org")
