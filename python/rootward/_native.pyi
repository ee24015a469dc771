"""The compiled half of the package. Its classes and functions are private."""

from typing import Any, TypeAlias, final

from typing_extensions import Self

_Keywords: TypeAlias = list[tuple[str, Any]]
_Columns: TypeAlias = list[tuple[str, list[Any]]]

__all__ = [
    "Graph",
    "Input",
    "Keyword",
    "Question",
    "Reply",
    "__version__",
    "command",
    "generate",
    "keywords",
    "narrow",
    "read",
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
    def input(self) -> Input:
        """It as an input, which can be given metadata."""

@final
class Keyword:
    """One option, as a keyword."""

    @property
    def name(self) -> str: ...
    @property
    def kind(self) -> str: ...
    @property
    def repeats(self) -> bool: ...
    @property
    def is_for_reading(self) -> bool: ...
    @property
    def help(self) -> str: ...

@final
class Question:
    """A question with its options, and how it is worked on."""

    def __new__(cls, problem: str, keywords: _Keywords) -> Self: ...
    def read(self, input: Input, keywords: _Keywords) -> list[Graph]:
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

    def __new__(cls, version: str, bytes: bytes) -> Self: ...
    def fields(self) -> dict[str, Any]:
        """The attributes of the public class."""
    def fails(self) -> bool:
        """Whether a checked plan is invalid, or a gate fails."""
    def plan(self) -> list[str]:
        """The names of an answer's plan."""
    def plans(self) -> list[tuple[Any, list[str]]]:
        """The value and the names of each plan of an answer's list."""
    def columns(self) -> dict[str, list[Any]]:
        """An answer's plan or a curve's points."""
    def table(self) -> dict[str, list[Any]]:
        """Every tip, page or node of an answer."""
    def losses(self, format: str) -> list[str]:
        """Warnings of what a format loses."""
    def format_for(self, path: str) -> str:
        """The format that a file's extension names, or else the default."""
    def render(self, format: str, *, whole: bool = False, warnings: bool = True) -> bytes:
        """It in a format. A summary may list the whole plan, and may leave out the warnings."""
    def save(self, path: str, format: str) -> None:
        """Writes it to a file."""

def keywords(function: str) -> list[tuple[str, Keyword]]:
    """The options of a public function, by each name that they have."""

def read(input: Input, keywords: _Keywords, is_site: bool) -> Graph:
    """A site, or a tree with all its amounts."""

def text(value: object) -> str:
    """A value as a cell: empty if it is missing, and without a point if it is whole."""

def narrow(float: float) -> float:
    """The shortest decimal that is the same 32-bit float."""

def command(words: list[str]) -> int:
    """Runs a command line, and returns its exit status."""

def generate(problem: str, keywords: _Keywords) -> bytes:
    """A judge's input."""
