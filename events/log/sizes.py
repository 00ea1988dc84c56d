"""How large an event a server takes from a visitor. Decoded, one can be many times its length."""

LONGEST_LINE = 32_000_000
"""Bytes, as an archive spells it."""

MOST_VALUES = 2_000_000
"""Counted by their punctuation. A post of as many dice as it may have makes 1.5 million."""


def share_of_limit(line: bytes) -> float:
    """Over 1 is too large. One emoji makes each character of a part four bytes."""
    values = sum(map(line.count, (b",", b"[", b":"))) + 3 * line.count(b"{")
    if values > MOST_VALUES:  # Even splitting it could take too much.
        return values / MOST_VALUES
    wide = (part for part in line.split(b'"salt"') if not part.isascii() or b"\\u" in part)
    return max(values / MOST_VALUES, (len(line) + 3 * sum(map(len, wide))) / LONGEST_LINE)
