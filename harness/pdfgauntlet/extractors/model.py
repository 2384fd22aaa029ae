"""What an extractor is, and what comes of running it."""

from collections.abc import Callable
from enum import StrEnum
from pathlib import Path

from msgspec import Struct

from gauntlet_contract.document import Document
from gauntlet_contract.errors import InputError
from pdfgauntlet.checks.model import Capability, Status


class Format(StrEnum):
    AUTO = "auto"  # JSON or HTML if it looks so, or else Markdown
    MARKDOWN = "markdown"
    TEXT = "text"
    HTML = "html"
    JSON = "json"


TEXT_CAPABILITIES = frozenset({Capability.TEXT, Capability.ORDER})
MARKDOWN_CAPABILITIES = TEXT_CAPABILITIES | {Capability.PARAGRAPHS, Capability.HYPHENS, Capability.TABLES}


def implied_capabilities(output: Format) -> frozenset[Capability]:
    if output is Format.TEXT:
        return TEXT_CAPABILITIES
    return MARKDOWN_CAPABILITIES | ({Capability.LINKS} if output in (Format.HTML, Format.JSON) else set())


class Reference(Struct, frozen=True):
    """Our own extractor, under a rule set or a mutant."""

    rules: str
    is_mutant: bool = False


class Function(Struct, frozen=True):
    """A function that a worker process imports."""

    module: str
    name: str
    search_path: tuple[str, ...]
    folder: Path
    distribution: str = ""  # the package that an adapter wraps


class Closure(Struct, frozen=True):
    """A function that no other process can import."""

    call: Callable[[Path], object]


class Command(Struct, frozen=True):
    arguments: tuple[str, ...]
    folder: Path


class Extractor(Struct, frozen=True):
    """A description, which can be sent to another process. Nothing runs until a `Session` is entered."""

    name: str
    tool: Reference | Function | Closure | Command
    format: Format = Format.AUTO
    declared: frozenset[Capability] | None = None
    version: str | Command = ""
    install_hint: str = ""

    @property
    def capabilities(self) -> frozenset[Capability]:
        """What is known before it has answered; `Extraction.capabilities` adds what the answer shows."""
        return implied_capabilities(self.format) if self.declared is None else self.declared


class Extraction(Struct, frozen=True):
    """A Document, or a status and one line on why there is none."""

    document: Document | None
    status: Status | None = None
    detail: str = ""
    capabilities: frozenset[Capability] = frozenset()


class Failure(Exception):
    """The extractor gave no usable answer. It costs one case."""

    def __init__(self, status: Status, detail: str, *, is_missing_code: bool = False) -> None:
        super().__init__(detail)
        self.status = status
        self.is_missing_code = is_missing_code  # a program, script or module was not found, or did not compile


class CannotStart(InputError):
    """The extractor would fail on every PDF, because it cannot start."""
