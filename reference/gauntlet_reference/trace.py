"""What each gate and veto measured, and what it decided."""

from msgspec import Struct

from gauntlet_contract.document import Box, Join


class Verdict(Struct, frozen=True, omit_defaults=True):
    """One rule's answer. `passed` means: this may be a table, or these fragments may be linked."""

    rule: str
    passed: bool
    value: float | str | None = None
    limit: str = ""  # what the value must be in order to pass, such as ">= 0.30"


class Anchor(Struct, frozen=True):
    x: float
    bands: int  # how many bands have text on it


class TableRecord(Struct, omit_defaults=True):
    """A table candidate. The first verdict that did not pass decided against it."""

    page: int
    box: Box
    detector: str
    bands: list[float]  # baselines
    anchors: list[Anchor]
    verdicts: list[Verdict]
    accepted: bool
    zone_split: float | None = None  # the x at which it was cut in two and tried again


class SeamSide(Struct, frozen=True):
    page: int
    box: Box
    text: str


class SeamRecord(Struct):
    """The last line before a seam, the first line after it, and the decision."""

    before: SeamSide
    after: SeamSide
    vetoes: list[Verdict]
    signals: list[Verdict]
    join: Join | None


class Trace(Struct):
    tables: list[TableRecord] = []
    seams: list[SeamRecord] = []
