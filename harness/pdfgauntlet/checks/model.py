"""What a check needs, and what it gives back."""

from enum import Enum, StrEnum, auto

from msgspec import Struct

from gauntlet_contract.document import Box


class Capability(StrEnum):
    TEXT = "text"
    ORDER = "order"
    PARAGRAPHS = "paragraphs"
    HYPHENS = "hyphens"
    TABLES = "tables"
    LINKS = "links"
    BOXES = "boxes"


class Status(StrEnum):
    PASS = "pass"
    FAIL = "fail"
    BLOCKED = "blocked"  # another fault hides what this check looks at
    UNSUPPORTED = "unsupported"
    CRASH = "crash"
    TIMEOUT = "timeout"
    INVALID_OUTPUT = "invalid-output"


class Finding(Struct, frozen=True, omit_defaults=True):
    """One fault, and where it is on the page."""

    expected: str
    got: str
    page: int | None = None
    boxes: tuple[Box, ...] = ()
    size: int = 1  # how many words or cells it takes in, so that a fault that spreads counts as worse


class Hidden(Enum):
    """What a check yields, in place of a finding, where another fault keeps it from judging."""

    PLACE = auto()


class Outcome(Struct, frozen=True, omit_defaults=True):
    """One check's answer on one case."""

    check: str
    status: Status
    findings: tuple[Finding, ...] = ()
    hidden: int = 0  # places that another fault kept it from judging; mending that fault may add findings
