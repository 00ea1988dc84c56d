"""Seals and commitments."""

from hashlib import sha256


def enc(*fields: bytes) -> bytes:
    return b"".join([len(field).to_bytes(4) + field for field in fields])


def seal(salt: bytes, data: bytes) -> bytes:
    # Spelled out rather than through `enc`, since an audit spends much of its time here.
    return sha256(
        b"\0\0\0\x09pbp1/seal" + len(salt).to_bytes(4) + salt + len(data).to_bytes(4) + data
    ).digest()


def commit_secret(secret: bytes) -> bytes:
    return sha256(enc(b"pbp1/secret", secret)).digest()


def commit_nonce(nonce: bytes) -> bytes:
    return sha256(enc(b"pbp1/nonce", nonce)).digest()
