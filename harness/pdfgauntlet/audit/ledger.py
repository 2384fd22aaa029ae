"""The entries of an audit, kept on disk and read back in rank order, so that memory does not grow with the files."""

import pickle
import sqlite3
from collections import Counter
from collections.abc import Iterator

from pdfgauntlet.audit.model import Debris, Difference, Entry, Fault, FileAudit

KINDS = [*Debris, *Fault, *Difference]

Kind = Debris | Fault | Difference


class Ledger:
    def __init__(self) -> None:
        self._store = sqlite3.connect("")  # a temporary file, which SQLite removes
        self._store.execute("CREATE TABLE entries (kind, size, file, page, entry)")
        self.counts: Counter[Kind] = Counter()
        self.files_with: Counter[Kind] = Counter()
        self.files = self.listed_files = self.pages = self.textless = 0
        self.problems: list[str] = []

    def close(self) -> None:
        self._store.close()

    def add(self, audit: FileAudit) -> None:
        self.files += bool(audit.pages)
        self.listed_files += bool(audit.entries)
        self.pages += audit.pages
        self.textless += audit.textless
        self.problems += audit.problems
        self.counts.update(entry.kind for entry in audit.entries)
        self.files_with.update({entry.kind for entry in audit.entries})
        rows = (
            (KINDS.index(entry.kind), entry.size, ascii(entry.file), entry.page, pickle.dumps(entry))
            for entry in audit.entries
        )
        self._store.executemany("INSERT INTO entries VALUES (?, ?, ?, ?, ?)", rows)

    def ranked(self, kinds: list[Kind], most: int | None = None) -> Iterator[Entry]:
        """The largest first. The order does not depend on the order in which the files were added."""
        query = f"""SELECT entry FROM entries WHERE kind IN ({", ".join("?" * len(kinds))})
                    ORDER BY size DESC, kind, file, page, rowid LIMIT ?"""
        for (entry,) in self._store.execute(query, [*map(KINDS.index, kinds), most or -1]):
            yield pickle.loads(entry)
