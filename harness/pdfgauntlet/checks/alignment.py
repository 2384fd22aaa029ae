"""Finding each token of the truth in the output, wherever the extractor put it.

The longest stretch of the truth is looked for first and claims its place. A stretch that is not there whole is
divided where extractors divide text (fragments, then lines, cells and words), and its parts wait their turn. So a
short word can take only what no longer stretch accounts for.
"""

import heapq
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby, islice, pairwise

from pdfgauntlet.checks.expected import Cut, Expected, Role, Token
from pdfgauntlet.checks.folding import SOFT_HYPHEN
from pdfgauntlet.checks.output import Output

UNMISTAKABLE = 16  # characters; so long a match is no coincidence, even inside other text or with other spacing
LONGEST_LINE = 100  # words; a longer one is searched in pieces, or a stranger's case could take minutes
MOST_OCCURRENCES = 2_000  # looked at for one stretch, which bounds the work on a flood of output

Stretch = tuple[int, int]  # token indices, the end left out


def align(expected: Sequence[Expected], output: Output) -> bytearray:
    """Set each token's `at`. Returns a 1 for each solid character of the output that a token accounts for."""
    aligner = _Aligner(expected, output)
    body = [not passage.loose and token.role is not Role.NOTE_MARK for passage in expected for token in passage.tokens]
    optional = [not required for required in body]
    aligner.place_labels(expected)
    aligner.place(body, same_spacing=True)
    aligner.place_note_marks()
    aligner.place(optional, same_spacing=True)
    aligner.allow_fusing()
    for wanted in body, optional:
        aligner.place(wanted, same_spacing=False)
    return aligner.claimed


def has_other_sign(output: Output, token: Token, at: int) -> bool:
    """For the first number of a cell or passage; inside one, the sign is part of the gap."""
    if token.gaps or token.role is not Role.TEXT or not token.text[0].isdigit():
        return False
    gap = output.between(at, at).replace(SOFT_HYPHEN, "-")
    return "-" not in gap if token.signed else token.cell is not None and gap.endswith((" -", "\n-"))


class _Aligner:
    def __init__(self, expected: Sequence[Expected], output: Output) -> None:
        self.output = output
        self.claimed = bytearray(len(output.solid))
        self.tokens = [token for passage in expected for token in passage.tokens]
        self.owners = [index for index, passage in enumerate(expected) for _ in passage.tokens]
        self.solid = "".join(token.text for token in self.tokens)
        self.strays: tuple[str, ...] = ()
        self.offsets = [0, *accumulate(len(token.text) for token in self.tokens)]

    def place_labels(self, expected: Sequence[Expected]) -> None:
        """A running header that is there whole goes first, or stray words of the body would take it apart."""
        body = "".join(token.text for passage in expected for token in passage.required)
        bounds = pairwise([0, *accumulate(len(passage.tokens) for passage in expected)])
        for passage, (start, end) in zip(expected, bounds, strict=True):
            text = self._text((start, end))
            if passage.loose and len(text) >= UNMISTAKABLE and text not in body:
                for at in islice(self._places((start, end), same_spacing=True), 1):
                    self._claim((start, end), at)

    def place_note_marks(self) -> None:
        """A number right beside the text of a note, or of its reference, is that mark and not a tick."""
        for index, (before, after) in enumerate(pairwise(self.tokens)):
            if self.owners[index] != self.owners[index + 1] or before.found == after.found:
                continue
            mark, at = (index + 1, before.end) if before.found else (index, after.at - len(before.text))
            is_beside = self.output.same_unit(at, max(before.at, after.at))
            if self.tokens[mark].role is Role.NOTE_MARK and is_beside and at in self._places((mark, mark + 1), True):
                self._claim((mark, mark + 1), at)

    def allow_fusing(self) -> None:
        """From now on a word may touch another that is still missing: the two are then fused, and not both lost."""
        missing = [token for token in self.tokens if not token.found]
        marks = {token.text for token in missing if token.role is Role.NOTE_MARK}
        self.strays = (*marks, *{token.text for token in missing if len(token.text) > 1 and token.text[0].isalpha()})

    def place(self, wanted: Sequence[bool], *, same_spacing: bool) -> None:
        waiting = [index for index, token in enumerate(self.tokens) if token.at < 0 and wanted[index]]
        runs = groupby(enumerate(waiting), lambda pair: (pair[1] - pair[0], self.owners[pair[1]]))
        queue = [self._entry((run[0][1], run[-1][1] + 1)) for run in (list(group) for _, group in runs)]
        heapq.heapify(queue)
        while queue:
            _, stretch = heapq.heappop(queue)
            if places := list(self._places(stretch, same_spacing)):
                self._claim(stretch, places[0] if len(places) == 1 else self._likeliest(stretch, places))
            else:
                for part in self._parts(stretch, same_spacing):
                    heapq.heappush(queue, self._entry(part))

    def _entry(self, stretch: Stretch) -> tuple[int, Stretch]:
        return self.offsets[stretch[0]] - self.offsets[stretch[1]], stretch

    def _parts(self, stretch: Stretch, same_spacing: bool) -> Iterator[Stretch]:
        start, end = stretch
        if end - start == 1:
            return
        strongest = max(token.cut for token in self.tokens[start + 1 : end])
        cuts = [index for index in range(start + 1, end) if self.tokens[index].cut is strongest]
        if strongest is Cut.WORD and len(cuts) > LONGEST_LINE:
            cuts = cuts[LONGEST_LINE - 1 :: LONGEST_LINE]
        elif strongest is Cut.WORD:  # after the longest opening that is there, or else after the first word
            absent = bisect_left(cuts, True, key=lambda cut: self._text((start, cut)) not in self.output.solid)
            there = (cut for cut in reversed(cuts[:absent]) if next(self._places((start, cut), same_spacing), -1) >= 0)
            cuts = [next(there, start + 1)]
        yield from pairwise([start, *cuts, end])

    def _text(self, stretch: Stretch) -> str:
        return self.solid[self.offsets[stretch[0]] : self.offsets[stretch[1]]]

    def _places(self, stretch: Stretch, same_spacing: bool) -> Iterator[int]:
        text = self._text(stretch)
        has_label = same_spacing and self.tokens[stretch[0]].role is Role.MARKER
        for at in islice(self._occurrences(text), MOST_OCCURRENCES):
            end = at + len(text)
            if has_label and not self._is_edge(at, at - 1, at - 2):  # the label `e` is not the end of `gate`
                continue
            if self.claimed.find(1, at, end) < 0 and (
                len(text) >= UNMISTAKABLE
                or (self._stands_apart(stretch, at, end) and (not same_spacing or self._spaced_alike(stretch, at)))
            ):
                yield at

    def _occurrences(self, text: str) -> Iterator[int]:
        at = -1
        while (at := self.output.solid.find(text, at + 1)) >= 0:
            yield at

    def _stands_apart(self, stretch: Stretch, at: int, end: int) -> bool:
        """It is not the middle of another word or number, unless it is half of a hyphenated word."""
        first, after = self.tokens[stretch[0]], self.tokens[stretch[1] : stretch[1] + 1]
        return (first.rejoined or self._is_edge(at, at - 1, at - 2)) and (
            any(token.rejoined or self._is_mark_at(token, end) for token in after) or self._is_edge(end, end, end + 1)
        )

    def _is_mark_at(self, token: Token, at: int) -> bool:
        """After a word or a stop, as in `2020.2`. After a digit it would make another number."""
        solid = self.output.solid
        return token.role is Role.NOTE_MARK and solid.startswith(token.text, at) and not solid[at - 1].isdigit()

    def _is_edge(self, edge: int, neighbour: int, beyond: int) -> bool:
        solid = self.output.solid
        if not 0 <= neighbour < len(solid) or self.claimed[neighbour] or self.output.between(edge, edge):
            return True
        if solid[neighbour] in ".," and 0 <= beyond < len(solid) and solid[beyond].isdigit():
            return bool(self.output.between(max(neighbour, beyond), max(neighbour, beyond)))  # "5" is not in "0.5"
        touches = solid.endswith(self.strays, 0, edge) if neighbour < edge else solid.startswith(self.strays, edge)
        is_inside_number = solid[edge - 1 : edge + 1].isdigit()
        return not solid[neighbour].isalnum() or (touches and not is_inside_number)

    def _spaced_alike(self, stretch: Stretch, at: int) -> bool:
        """Short texts can match by chance: the cells 1 and 25 are not the cell 125, nor is 24 the cell -24."""
        for index in range(*stretch):
            token = self.tokens[index]
            if index > stretch[0] and not token.rejoined and not self.output.between(at, at):
                return False
            if has_other_sign(self.output, token, at) or self.output.text(at, at := at + len(token.text)) != token.text:
                return False
        return True

    def _likeliest(self, stretch: Stretch, places: list[int]) -> int:
        """Beside a neighbour from its own passage; or else as a block or cell by itself; then the nearest."""
        start, end = stretch
        length = self.offsets[end] - self.offsets[start]
        before = next((index for index in range(start - 1, -1, -1) if self.tokens[index].found), None)
        after = next((index for index in range(end, len(self.tokens)) if self.tokens[index].found), None)
        neighbours = [index for index in (before, after) if index is not None]
        guesses = {index: self.tokens[index].at + self.offsets[start] - self.offsets[index] for index in neighbours}
        own = [index for index in neighbours if self.owners[index] == self.owners[start]]

        def unlikeliness(at: int) -> tuple[bool, bool, bool, int]:
            piece = self.output.piece(at)
            shares_unit = any(self.output.same_unit(at, self.tokens[index].at) for index in own)
            alone = not self.output.same_unit(at - 1, at) and not self.output.same_unit(at, at + length)
            return (
                all(guesses[index] != at for index in own),
                (piece.cell is None) != (self.tokens[start].cell is None),
                not (shares_unit or alone),
                min((abs(at - guesses[index]) for index in own or neighbours), default=0),
            )

        return min(places, key=unlikeliness)

    def _claim(self, stretch: Stretch, at: int) -> None:
        tokens: list[Token] = self.tokens[stretch[0] : stretch[1]]
        start = at
        for token in tokens:
            token.at = at
            at += len(token.text)
        self.claimed[start:at] = b"\x01" * (at - start)
