"""From rows of pieces to words, with raised and lowered text back in its word. Lengths are in font sizes."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator

from gauntlet_reference.reading.characters import RIGHT_TO_LEFT
from gauntlet_reference.reading.content import Word
from gauntlet_reference.reading.initials import with_initials_joined
from gauntlet_reference.reading.overprint import is_accent
from gauntlet_reference.reading.pieces import WORD_GAP, Piece, Rows, by_x
from gauntlet_reference.reading.right_to_left import in_reading_order
from gauntlet_reference.reading.tracking import Trackings
from gauntlet_reference.reading.words import line_to_words

_JITTER = 0.1  # baselines this close are one: rounding, or a copy painted a little lower
_MOST_DRIFT = 0.3  # of such baselines, from the first to the last
_HIGHEST_SCRIPT = 0.6  # how far a superscript or subscript leaves the baseline
_SAME_SIZE_SCRIPT = 0.42  # the same for one of full size; the next column's half-line offset is more
_SMALLEST_SCRIPT = 0.45  # of its word's size
_DEEPEST_TUCK = 0.25  # how far a script may reach back over its word
_MOST_ACCENTS = 100  # over one line
_NEIGHBOURS = 6  # lines looked at below each line


def rows_to_words(rows: Rows) -> list[Word]:
    lines = _lines(rows)
    _lower_accents(lines)
    trackings: Trackings = {}
    worded = [words for pieces in lines if pieces and (words := line_to_words(pieces, trackings))]
    if RIGHT_TO_LEFT.search("".join([word.text for line in worded for word in line])):
        worded = [in_reading_order(line) for line in worded]
    links = list(_script_links(worded))
    words = [word for line in worded for word in line]
    return with_initials_joined(_merged(words, links) if links else words)


def _lines(rows: Rows) -> list[list[Piece]]:
    lines: list[list[Piece]] = []
    first = last = float("-inf")
    for baseline in sorted(rows):
        if row := rows[baseline]:
            size = min(row[0].style.size, lines[-1][0].style.size) if lines else 0.0
            if baseline - last <= _JITTER * size and baseline - first <= _MOST_DRIFT * size:
                lines[-1] += row
            else:
                lines.append(list(row))
                first = baseline
            last = baseline
    return lines


def _lower_accents(lines: list[list[Piece]]) -> None:
    """TeX lifts an accent over a capital, on to a baseline of its own."""
    for index, line in enumerate(lines):
        if len(line) > _MOST_ACCENTS or not all(is_accent(piece.text) for piece in line):
            continue
        for accent in list(line):
            middle = (accent.x0 + accent.x1) / 2
            for below in lines[index + 1 : index + _NEIGHBOURS]:
                near = below and below[0].baseline - accent.baseline < _HIGHEST_SCRIPT * accent.style.size
                if near and any(piece.x0 <= middle <= piece.x1 for piece in below):
                    below.append(accent)
                    line.remove(accent)
                    break


def _script_links(lines: list[list[Word]]) -> Iterator[tuple[Word, Word]]:
    """Pairs of words that touch, on baselines that are close."""
    sizes = [max([word.size for word in line]) for line in lines]
    for index, line in enumerate(lines):
        for other in range(index + 1, min(index + 1 + _NEIGHBOURS, len(lines))):
            size = max(sizes[index], sizes[other])
            if lines[other][0].baseline - line[0].baseline > _HIGHEST_SCRIPT * size:
                break
            yield from _touching(line, lines[other], size)


def _touching(one: list[Word], other: list[Word], size: float) -> Iterator[tuple[Word, Word]]:
    few, many = sorted((one, other), key=len)
    many = sorted(many, key=by_x)
    starts = [word.x0 for word in many]
    for word in few:
        first = max(0, bisect_left(starts, word.x0) - 1)
        for neighbour in many[first : min(first + 3, bisect_right(starts, word.x1 + WORD_GAP * size))]:
            left, right = (word, neighbour) if word.x0 < neighbour.x0 else (neighbour, word)
            if _is_script(left, right):
                yield left, right


def _is_script(left: Word, right: Word) -> bool:
    small, large = (left.size, right.size) if left.size < right.size else (right.size, left.size)
    reach = _HIGHEST_SCRIPT if small < 0.9 * large else _SAME_SIZE_SCRIPT
    tucked_in = len(right.text) == 1 and right.x1 < left.x1 and right.size < left.size
    return (
        (tucked_in or -_DEEPEST_TUCK * large < right.x0 - left.x1 < WORD_GAP * (small + large) / 2)
        and small >= _SMALLEST_SCRIPT * large
        and abs(left.baseline - right.baseline) <= reach * large
    )


def _merged(words: list[Word], links: list[tuple[Word, Word]]) -> list[Word]:
    groups: dict[int, list[Word]] = {}
    for left, right in links:
        larger, smaller = sorted((groups.setdefault(id(word), [word]) for word in (left, right)), key=len, reverse=True)
        if larger is not smaller:
            larger += smaller
            groups.update((id(word), larger) for word in smaller)
    return [
        word if id(word) not in groups else _one_word(groups[id(word)])
        for word in words
        if id(word) not in groups or groups[id(word)][0] is word
    ]


def _one_word(parts: list[Word]) -> Word:
    parts = sorted(parts, key=by_x)
    main = max(parts, key=lambda part: (part.size, len(part.text)))
    raised = parts[0].baseline < main.baseline and parts[0].size < main.size
    text, host = parts[0].text, parts[0]
    for part in parts[1:]:
        if part.x1 < host.x1 and part.size < host.size:  # tucked between two letters, as in the LaTeX logo
            after = round(len(host.text) * (host.x1 - (part.x0 + part.x1) / 2) / (host.x1 - host.x0))
            text = text[: len(text) - after] + part.text + text[len(text) - after :]
        else:
            text, host = text + part.text, part
    end = max(part.x1 for part in parts)
    return Word(text, parts[0].x0, end, main.baseline, main.size, main.font, len(parts[0].text) if raised else 0)
