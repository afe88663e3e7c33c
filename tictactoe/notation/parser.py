"""Read a board however it was written, and never guess.

There are two steps. signs.py finds the nine signs, and this file decides what they mean.
"""

from collections.abc import Iterable, Mapping, Set
from itertools import islice
from numbers import Real

from tictactoe.notation.cells import EMPTY, LETTERS, Cells, O, X
from tictactoe.notation.errors import brief
from tictactoe.notation.signs import BLANK, EMPTY_SIGNS, nine_signs, plain, refusal, signs_in_text

LONGEST = 10_000


def read_cells(source: object) -> Cells:
    """The nine codes of a board given as text or as a list."""
    if isinstance(source, str):
        if len(source) > LONGEST:
            raise refusal(f"That text has over {LONGEST:,} characters, too many for a board")
        return _codes(signs_in_text(source))
    if not _is_list(source):
        raise refusal(f"A board is text or a list, not {brief(source)}")

    items = _items(source)
    if len(items) == 9 and all(type(item) is int and 0 <= item <= 2 for item in items):
        return tuple(item for item in items if isinstance(item, int))
    texts = [item for item in items if isinstance(item, str)]
    if len(texts) == len(items) < 8 and any(len(text) > 2 for text in texts):
        return read_cells("\n".join(texts))  # one string for each row
    rows = items if items and all(_is_list(item) for item in items) else [items]
    return _codes(nine_signs([[_sign(item) for item in _items(row)] for row in rows]))


def _is_list(source: object) -> bool:
    return isinstance(source, Iterable) and not isinstance(source, str | bytes | Mapping | Set)


def _items(source: object) -> list[object]:
    assert isinstance(source, Iterable)
    items = list(islice(source, 101))
    if len(items) > 100:
        raise refusal("I found over 100 cells, and a board needs 9")
    return items


def _sign(item: object) -> str:
    if isinstance(item, Real) and not isinstance(item, bool) and item in range(-1, 10):
        return str(round(item))
    text = item if isinstance(item, str) else brief(item)
    return plain(text[:LONGEST]).strip() or BLANK


def _codes(signs: list[str]) -> Cells:
    if "-1" in signs:
        raise refusal(
            f"Cell {LETTERS[signs.index('-1')]} holds -1, "
            "which is X in some programs and O in others"
        )
    signs = _without_cell_names(signs)
    has_marks = "x" in signs or "o" in signs
    has_empty_sign = not EMPTY_SIGNS.isdisjoint(signs)
    if has_marks:
        meanings = {"x": X, "o": O, "0": O if has_empty_sign else EMPTY}
        zero_is_clear = has_empty_sign or "o" in signs
    else:
        meanings = {"0": EMPTY, "1": X, "2": O}
        zero_is_clear = not has_empty_sign
    for letter, sign in zip(LETTERS, signs, strict=True):
        if sign not in meanings and sign not in EMPTY_SIGNS:
            expected = "X, O or a sign for empty" if has_marks else "0, 1 or 2"
            raise refusal(f"I found {brief(sign.upper())} in cell {letter}, not {expected}")
    if "0" in signs and not zero_is_clear:
        raise refusal(f"The 0 in cell {LETTERS[signs.index('0')]} could mean either O or empty")
    return tuple(meanings.get(sign, EMPTY) for sign in signs)


def _without_cell_names(signs: list[str]) -> list[str]:
    """Blank the cells that show their own name, or b or e, if all the unmarked cells do."""
    for names in ("123456789", "012345678", LETTERS.lower(), "b" * 9, "e" * 9):
        pairs = list(zip(signs, names, strict=True))
        named = [sign for sign, name in pairs if sign == name]
        others = {sign for sign, name in pairs if sign != name}
        could_be_codes = set(named) <= {"0", "1", "2"} and "0" in signs
        if named and others <= {"x", "o", "0"} and not could_be_codes:
            return [BLANK if sign == name else sign for sign, name in pairs]
    return signs
