"""The key that signs pushes (VAPID). It derives from `sessions.key`, so every machine and backup has it."""

import hmac
from base64 import urlsafe_b64encode

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from events.keys import private_key
from events.site import Site


def signing_key(site: Site) -> ec.EllipticCurvePrivateKey:
    seed = hmac.digest(private_key(site.settings.data, "sessions"), b"push", "sha256")
    # One bit less keeps it below the curve's order.
    return ec.derive_private_key((int.from_bytes(seed) >> 1) + 1, ec.SECP256R1())


def public_key(site: Site) -> str:
    point = signing_key(site).public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_b64encode(point).decode().rstrip("=")
