# Written by .ci/stubs.py from the annotated Hy.
from typing import NamedTuple, TypeAlias

class Heading(NamedTuple):
    text: str

class Listing(NamedTuple):
    """Lines whose spacing matters."""
    text: str

class Grid(NamedTuple):
    """A table. Plain text leaves out the header of a `bare` one, as the handout does."""
    header: list[str]
    rows: list[list[str]]
    bare: bool
Block: TypeAlias = Heading | Listing | Grid | str

class Report:
    """A result that shows itself: as text at a prompt, and with tables in a notebook."""

    def blocks(self) -> list[Block]:
        ...

    def render(self, format: str='text') -> str:
        """The report as `text`, `markdown`, `latex` or `html`."""
