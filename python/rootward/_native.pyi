"""The compiled half of the package. Its classes and functions are private."""

from pathlib import Path
from typing import Any, TypeAlias, final

from typing_extensions import Self

_Settings: TypeAlias = list[tuple[str, bool | str | list[str] | Input]]
_Columns: TypeAlias = list[tuple[str, list[Any]]]

__all__ = [
    "Graph",
    "Input",
    "Question",
    "Reply",
    "__version__",
    "command",
    "format_of",
    "formats",
    "generate",
    "read_site",
    "read_tree",
    "save",
    "text",
]
__version__: str

@final
class Input:
    """Something to read, once."""

    @staticmethod
    def path(path: str) -> Input:
        """A file or a folder."""
    @staticmethod
    def content(name: str, content: bytes, copy_of: str | None = None) -> Input:
        """The bytes of a file."""
    @staticmethod
    def columns(columns: _Columns) -> Input:
        """A table."""
    @staticmethod
    def pairs(firsts: list[Any], seconds: list[Any]) -> Input:
        """Children and their parents, or pages and their targets."""
    @staticmethod
    def network(nodes: _Columns, edges: _Columns, directed: bool) -> Input:
        """Nodes and edges with their attributes."""
    @staticmethod
    def numbers(array: Any) -> Input:
        """A contiguous NumPy array of parents or targets."""

@final
class Graph:
    """A tree or a site that has been read."""

    def size(self) -> int:
        """The number of nodes or pages."""

@final
class Question:
    """A question with its settings, and how it is worked on."""

    def __new__(cls, problem: str, settings: _Settings) -> Self: ...
    def read(self, input: Input, settings: _Settings) -> list[Graph]:
        """Every case of an input."""
    def solve(self, graph: Graph) -> Reply:
        """The best plan."""
    def check(self, graph: Graph, plan: list[str] | Input) -> Reply:
        """The verdict on a plan."""
    def curve(self, graph: Graph) -> Reply:
        """The curve."""

@final
class Reply:
    """An answer, a verdict or a curve."""

    def fields(self) -> dict[str, Any]:
        """The attributes of the public class."""
    def plan(self) -> list[str]:
        """The names of an answer's plan."""
    def columns(self) -> dict[str, list[Any]]:
        """An answer's plan or a curve's points."""
    def table(self) -> dict[str, list[Any]]:
        """Every tip, page or node of an answer."""
    def losses(self, format: str) -> list[str]:
        """Warnings of what a format loses."""
    def inputs(self) -> list[Path]:
        """The files and folders that it rests on."""
    def default_format(self) -> str:
        """The format where none is named."""
    def render(self, format: str, *, whole: bool = False, warnings: bool = True) -> bytes:
        """It in a format. A summary may list the whole plan, and may leave out the warnings."""
    def save(self, path: str, format: str) -> None:
        """Writes it to a file."""

def read_tree(input: Input, settings: _Settings) -> Graph:
    """A tree with all its amounts."""

def read_site(input: Input, settings: _Settings) -> Graph:
    """A site."""

def text(value: object) -> str:
    """A value as a cell: empty if it is missing, and without a point if it is whole."""

def formats() -> list[str]:
    """The names of the formats."""

def format_of(path: str) -> str | None:
    """The format that a file's extension names, or `None` if that leaves it to the default."""

def save(path: str, content: bytes, inputs: list[Path]) -> None:
    """Writes a file whole or not at all, unless it is one of the inputs."""

def command(words: list[str]) -> int:
    """Runs a command line, and returns its exit status."""

def generate(
    problem: str, nodes: int, shape: str, seed: int, parameter: int | None, cases: int
) -> bytes:
    """A judge's input."""
