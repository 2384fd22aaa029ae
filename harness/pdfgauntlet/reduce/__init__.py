"""Shrinking a real PDF while an extractor still shows a reported fault."""

from enum import StrEnum


class Symptom(StrEnum):
    FALSE_TABLE = "false-table"
    MISSED_TABLE = "missed-table"
    FALSE_JOIN = "false-join"
    MISSED_JOIN = "missed-join"
    WRONG_HYPHEN = "wrong-hyphen"
    LOST_TEXT = "lost-text"
    CRASH = "crash"
    TIMEOUT = "timeout"

    @property
    def has_place(self) -> bool:
        """The others are faults of the whole file."""
        return self not in (Symptom.CRASH, Symptom.TIMEOUT)
