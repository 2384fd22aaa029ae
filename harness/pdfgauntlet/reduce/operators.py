"""Steps with some of their parts left out. What stays keeps its operators and its position."""

from collections.abc import Iterator, Sequence, Set
from decimal import Decimal
from itertools import groupby
from typing import Any

import pikepdf
from msgspec.structs import replace

from pdfgauntlet.reduce.content import INLINE_IMAGE, PATH_PAINTING, SHOWING, Glyph, Step, parts_of

_SETTINGS: dict[str, Set[str]] = {  # the parts of the graphics state that an operator sets, whatever they were
    **{name: {name} for name in ("Tf", "Tc", "Tw", "Tz", "TL", "Ts", "Tr", "w", "J", "j", "M", "d", "ri", "i")},
    **dict.fromkeys(("g", "rg", "k", "cs"), frozenset({"fill", "fill space"})),
    **dict.fromkeys(("G", "RG", "K", "CS"), frozenset({"stroke", "stroke space"})),
    **dict.fromkeys(("sc", "scn"), frozenset({"fill"})),
    **dict.fromkeys(("SC", "SCN"), frozenset({"stroke"})),
    "Tm": {"line"},
}
_ADJUSTMENTS = {"cm": "frame", "gs": "frame", "n": "frame", "Td": "line", "TD": "line", "T*": "line"}
_OF_INK = frozenset({"frame", "fill", "fill space", "stroke", "stroke space", "w", "J", "j", "M", "d", "ri", "i"})
_OF_TEXT = frozenset({"Tf", "Tc", "Tw", "Tz", "Ts", "Tr"})
_NEEDS: dict[str, Set[str]] = {  # the parts on which an operator depends
    **dict.fromkeys((*PATH_PAINTING - {"n"}, INLINE_IMAGE, "sh"), _OF_INK),
    **dict.fromkeys(("Tj", "TJ"), _OF_INK | _OF_TEXT | {"line"}),
    **dict.fromkeys(("'", '"'), _OF_INK | _OF_TEXT | {"line", "TL"}),
    "Do": _OF_INK | _OF_TEXT | {"TL"},
    "T*": {"TL"},
}
_OPENINGS = {"Q": ("q",), "ET": ("BT",), "EMC": ("BMC", "BDC")}
_INKLESS = frozenset({*_SETTINGS, *_ADJUSTMENTS, "BT", "ET", "q", "Q"})
_NEW_LINES = frozenset({"BT", "ET", "Tm", "Td", "TD", "T*", "'", '"'})


def without(steps: list[Step], dropped: Set[object], *, tidy: bool) -> list[Step]:
    """With `tidy`, the operators that no longer bear on anything go too."""
    kept: list[Step] = []
    open_tags: list[bool] = []  # whether each is dropped
    for step in steps:
        if step.operator in _OPENINGS["EMC"]:
            open_tags.append(step.piece in dropped)
        if step.operator in SHOWING:
            kept += _shown(step, dropped)
        elif step.form is not None:
            if (form := without(step.form, dropped, tidy=tidy)) or not tidy:
                kept.append(
                    step if dropped.isdisjoint(parts_of(step.form)) else replace(step, form=form, is_intact=False)
                )
        elif step.piece in dropped:
            kept += _clipping(step)
        elif not (step.operator == "EMC" and open_tags and open_tags.pop()):
            kept.append(step)
    kept = _without_idle_moves(kept)
    return _without_empty_groups(_without_idle_settings(kept)) if tidy else kept


def _step(operator: str, *operands: Any) -> Step:
    return Step(operator, [pikepdf.ContentStreamInstruction(list(operands), pikepdf.Operator(operator))])


def _clipping(path: Step) -> list[Step]:
    """A path that is no longer painted may still clip."""
    if path.operator in PATH_PAINTING and any(str(each.operator) in ("W", "W*") for each in path.instructions):
        return [Step("n", path.instructions[:-1] + _step("n").instructions)]
    return []


def _shown(step: Step, dropped: Set[object]) -> Iterator[Step]:
    """A move takes the place of each removed glyph. The quote operators also go to a new line, and set spacings."""
    left = [item.advance if isinstance(item, Glyph) and item.owner in dropped else item for item in step.shown]
    if step.piece not in dropped and all(new is old for new, old in zip(left, step.shown, strict=True)):
        yield step
        return
    if step.operator == '"':
        yield from map(_step, ("Tw", "Tc"), step.instructions[0].operands)
    if step.operator in ("'", '"'):
        yield _step("T*")
    last = max((index + 1 for index, item in enumerate(left) if isinstance(item, Glyph)), default=0)
    yield from (_array(items) for items in (left[:last], left[last:]) if items)


def _array(items: Sequence[Glyph | float]) -> Step:
    entries: list[object] = []
    for is_text, group in groupby(items, lambda item: isinstance(item, Glyph)):
        run = list(group)
        if is_text:
            entries.append(pikepdf.String(b"".join(item.code for item in run if isinstance(item, Glyph))))
        else:
            entries.append(Decimal(f"{sum(item for item in run if not isinstance(item, Glyph)):.3f}"))
    return replace(_step("TJ", pikepdf.Array(entries)), shown=items)


def _without_idle_moves(steps: list[Step]) -> list[Step]:
    """The move that stands for removed text is needed only if more text follows on its line."""
    kept, text_follows = [], False
    for step in reversed(steps):
        is_move = step.piece is None and step.shown and not any(isinstance(item, Glyph) for item in step.shown)
        if text_follows or not is_move:
            kept.append(step)
            text_follows = step.operator not in _NEW_LINES and (text_follows or step.operator in SHOWING)
    return kept[::-1]


def _without_idle_settings(steps: list[Step]) -> list[Step]:
    """From the end backwards, with the parts of the state that some later operator depends on."""
    kept: list[Step] = []
    needed: set[str] = set()
    outside: list[set[str]] = []
    for step in reversed(steps):
        operator = step.operator
        if operator == "TD" and "line" not in needed and "TL" in needed:
            step, operator = _step("TL", -step.instructions[0].operands[-1]), "TL"
        if operator in _SETTINGS:
            if needed.isdisjoint(_SETTINGS[operator]):
                continue
            needed -= _SETTINGS[operator]
        elif operator in _ADJUSTMENTS and _ADJUSTMENTS[operator] not in needed:
            continue
        elif operator == "Q":
            outside.append(needed)
            needed = needed & {"line"}
        elif operator == "q" and outside:
            needed |= outside.pop()
        elif operator == "BT":
            needed.discard("line")
        needed |= _NEEDS.get(operator, set())
        kept.append(step)
    return kept[::-1]


def _without_empty_groups(steps: list[Step]) -> list[Step]:
    """A tag with nothing painted in it goes too, since it may spell out the text that it held."""
    kept: list[Step] = []
    for step in steps:
        openings = _OPENINGS.get(step.operator, ())
        start = len(kept) - 1
        while step.operator == "EMC" and start >= 0 and kept[start].operator in _INKLESS:
            start -= 1
        if start >= 0 and kept[start].operator in openings:
            del kept[start]
        else:
            kept.append(step)
    return kept
