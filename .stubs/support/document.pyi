# Written by .ci/stubs.py from the annotated Hy.
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias
Text: TypeAlias

class Heading(NamedTuple):
    """Of `level` 1 for the document, 2 for a section and 3 for a part of one. A link may lead to its `anchor`."""
    text: str
    level: int
    anchor: str

class Grid(NamedTuple):
    """A table. Plain text leaves out the header of a `bare` one, as the handout does."""
    header: Sequence[Text]
    rows: Sequence[Sequence[Text]]
    bare: bool
    totals: Sequence[tuple[Text, Text]]
    marked: Sequence[int]
Block: TypeAlias

class Report:
    """A result that shows itself: as text at a prompt, and with tables in a notebook."""

    def blocks(self) -> list[Block]:
        ...

    def title(self) -> str:
        """Of a page that does not start with a heading."""

    def render(self, format: str='text') -> str:
        """The report as `text` or `markdown`, or as a whole page of `latex` or `html`."""
