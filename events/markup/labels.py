"""Finds the end of a link's label, just as markdown-it does, but reads nested brackets only once."""

from markdown_it.rules_inline import StateInline

NO_END = -1
_HOLDS_LINK = -2


def label_end(state: StateInline, start: int, no_links: bool = False) -> int:
    """Where the `[` at `start` closes. With `no_links`, a label that holds a link has no end."""
    known: dict[tuple[int, int], int] = vars(state).setdefault("label_ends", {})
    before, state.pos, level, end = state.pos, start + 1, 1, NO_END
    while (at := state.pos) < state.posMax:
        if state.src[at] == "]" and not (level := level - 1):
            end = at
            break
        state.md.inline.skipToken(state)
        if state.src[at] != "[":
            continue
        is_link = state.pos > at + 1
        inner = _HOLDS_LINK if is_link else known.get((at, state.posMax))
        if inner == NO_END or state.pos >= state.posMax:
            break
        if inner == _HOLDS_LINK and no_links:
            end = _HOLDS_LINK
            break
        if inner is not None and inner > at:
            state.pos = inner + 1
        elif not is_link:
            level += 1
    if no_links:
        known[start, state.posMax] = end
    state.pos = before
    return max(end, NO_END)
