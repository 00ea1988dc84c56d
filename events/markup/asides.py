"""Spoilers and out-of-character text: a phrase within a sentence, and otherwise a block."""

from html import escape

from markdown_it.token import Token

MOST_ASIDES = 100


def mark_phrases(tokens: list[Token]) -> None:
    """Sets `meta["phrase"]` on both ends of each aside that fits inside this paragraph."""
    unclosed: dict[str, list[Token]] = {}
    for token in tokens:
        if token.type == "aside_open":
            unclosed.setdefault(token.tag, []).append(token)
        elif token.type == "aside_close" and unclosed.get(token.tag):
            opening = unclosed[token.tag].pop()
            whole = opening is tokens[0] and token is tokens[-1]
            opening.meta["phrase"] = token.meta["phrase"] = not (whole and token.tag == "spoiler")
        elif token.type == "slot" and token.meta["block"]:
            unclosed.clear()


def aside_html(opening: Token) -> tuple[str, str]:
    phrase = opening.meta.get("phrase")
    if opening.tag == "ooc":
        return ('<span class="ooc">', "</span>") if phrase else ('<div class="ooc">', "</div>\n")
    title = escape(opening.info or "Spoiler")
    if not phrase:
        return f'<details class="spoiler"><summary>{title}</summary>', "</details>\n"
    # <details> can't stand in a paragraph. A checkbox also works by keyboard and without scripts.
    toggle = f'<label><input type="checkbox">{title}</label>'
    return f'<span class="spoiler-inline">{toggle}<span class="spoiler-text">', "</span></span>"
