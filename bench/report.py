"""Prints figures as Markdown tables."""

from collections.abc import Iterable, Sequence


def table(title: str, heads: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    lines = [f"| {' | '.join(row)} |" for row in (heads, ["---"] * len(heads), *rows)]
    print(f"\n## {title}\n", *lines, sep="\n", flush=True)


def ms(seconds: float) -> str:
    return f"{seconds * 1000:,.1f} ms" if seconds < 1 else f"{seconds:,.1f} s"


def mib(size: float) -> str:
    return f"{size / 2**20:,.0f} MiB"


def times(ratio: float) -> str:
    return f"{ratio:.2f}x"
