"""HTML that is well-formed however the things in a post overlap."""

from dataclasses import dataclass


@dataclass(slots=True)
class _Element:
    name: str
    opening: str
    closing: str
    ended: bool = False


class Writer:
    """Blocks are written at once. Paragraphs and the phrases in them wait for content, so none is empty,
    and they close before a block and open again after it.
    """

    def __init__(self) -> None:
        self._pieces: list[str | int] = []
        self._html: list[str] = []
        self._blocks: list[_Element] = []
        self._phrases: list[_Element] = []
        self._written = 0
        """How many of the phrases have their opening tag written."""
        self._mid_line = False
        self._space = ""
        """Spaces and line breaks, held back until something follows them."""

    def open_block(self, name: str, opening: str, closing: str) -> None:
        self.block(opening)
        self._blocks.append(_Element(name, opening, closing))

    def close_block(self, name: str) -> None:
        """Closes the innermost block of this name, and whatever is still open inside it."""
        while self._pop_block() != name:
            pass
        self._pop_ended()

    def end_block(self, name: str) -> bool:
        """Closes a block as soon as all that is open inside it has closed. False if there is none."""
        for block in reversed(self._blocks):
            if block.name == name and not block.ended:
                block.ended = True
                self._pop_ended()
                return True
        return False

    def block(self, piece: str | int) -> None:
        self._unwind(0)
        self._mid_line, self._space = False, ""
        self._put(piece)

    def open_phrase(self, name: str, opening: str, closing: str) -> None:
        self._phrases.append(_Element(name, opening, closing))

    def close_phrase(self, name: str) -> None:
        index = len(self._phrases) - 1
        while self._phrases[index].name != name:
            index -= 1
        self._unwind(index)
        del self._phrases[index]

    def end_line(self) -> None:
        self.block("")
        self._phrases.clear()

    def phrase(self, piece: str | int) -> None:
        if self._space:
            self._html.append(self._space)
        if self._written < len(self._phrases):
            self._html += [phrase.opening for phrase in self._phrases[self._written :]]
            self._written = len(self._phrases)
        self._mid_line, self._space = True, ""
        self._put(piece)

    def space(self, html: str) -> None:
        if self._mid_line:
            self._space += html

    def inside(self, name: str) -> bool:
        return any(element.name == name and not element.ended for element in self._blocks + self._phrases)

    def finish(self) -> tuple[str | int, ...]:
        """Strings and slots by turns, with a string at each end."""
        while self._blocks:
            self._pop_block()
        return (*self._pieces, "".join(self._html))

    def _put(self, piece: str | int) -> None:
        if isinstance(piece, str):
            self._html.append(piece)
        else:
            self._pieces += "".join(self._html), piece
            self._html.clear()

    def _unwind(self, depth: int) -> None:
        while self._written > depth:
            self._written -= 1
            self._html.append(self._phrases[self._written].closing)

    def _pop_block(self) -> str:
        block = self._blocks.pop()
        self.block(block.closing)
        return block.name

    def _pop_ended(self) -> None:
        while self._blocks and self._blocks[-1].ended:
            self._pop_block()
