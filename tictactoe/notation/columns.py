"""Split the three rows of a drawn grid into cells, at the same columns in each row."""

from collections.abc import Iterator

from tictactoe.notation.signs import are_in_step, with_blanks, written_signs

WIDEST_STEP = 8  # characters from one cell to the next
# With spaces up to its right edge, a row of one of these widths is taken to have no indent.
PLAIN_COLUMNS = {3: (0, 1, 2), 5: (0, 2, 4), 6: (0, 2, 4)}

NO_FIT = 99  # a difference of margins that no drawing has

Fields = list[str]  # nine, row by row
Columns = tuple[int, int, int]


def cuttings(rows: list[str], heading: str) -> list[Fields]:
    """Return every way to split three rows of text into nine cells that fits their layout."""
    if "" in rows and any(row.endswith((" ", "\t")) for row in rows):
        return []  # the line ends are not trimmed, so an empty line is no row
    if _is_indented_by_tabs(rows):
        rows = [row.lstrip("\t") for row in rows]
    written = [written_signs(row) for row in rows]
    has_every_sign = {*map(len, written)} == {3} and are_in_step(rows)
    sign_by_sign = [[sign for row in written for sign in row]] if has_every_sign else []
    outer_signs = {sign for row in written for sign in row[:1] + row[-1:]}
    may_be_framed = len(outer_signs) == 1 and not outer_signs.pop().isalnum()
    separators = [sign for sign in "|\t,;" if any(sign in row for row in rows)]
    if separators:
        inside = _inside_the_frame(rows, separators[0]) if may_be_framed else rows
        found = _at_separators(inside, separators[0])
        if found is not None:
            readable = [fields for fields in found if with_blanks(fields)]
            return readable or (sign_by_sign if inside is rows else [])
    if sign_by_sign and not may_be_framed:
        return sign_by_sign
    return _at_columns(rows, heading) or sign_by_sign


def _is_indented_by_tabs(rows: list[str]) -> bool:
    has_tabs_inside = any("\t" in row.lstrip("\t") for row in rows)
    has_a_whole_row = any(len(row.strip()) > 1 for row in rows)
    return has_a_whole_row and not has_tabs_inside and all(r.startswith("\t") for r in rows if r)


def _inside_the_frame(rows: list[str], separator: str) -> list[str]:
    """Strip a frame, such as the stars round *X| | *, from the ends of the rows.

    The rows are returned unchanged if those signs are too near the separators to be a frame.
    """
    inside = [row.strip(" ")[1:-1] for row in rows]
    for row in rows:
        first, *others = row.strip(" ").split(separator)
        is_a_frame = first[:1] in ("*", "#", "+", "!") and len(others) == 2
        if not is_a_frame or len(first) < max(2, len(others[0])):
            return rows
    return inside


def _at_separators(rows: list[str], separator: str) -> list[Fields] | None:
    """Return each way to split the rows into cells at a separator.

    Return None if the bars are only a frame round the rows.
    """
    if all(row.count("||") == row.count("|") / 2 > 1 for row in rows):
        rows = [row.replace("||", "|") for row in rows]
    table = [row.split(separator) for row in rows]
    count = max(map(len, table))
    if separator == "\t" and {*map(len, table)} != {3}:  # its ends may be trimmed, or indented
        table = [fields + [""] * (count + 2 - len(fields)) for fields in table]
        starts = list(range(count))
    elif separator != "|":
        table, starts = [[*fields, ""][:5] for fields in table], [0]
        if min(map(len, table)) < 4 or count > 4:
            return []
    elif any(len(fields) != count for fields in table):
        return []
    elif count == 3 and _is_only_a_frame(table):
        return None
    else:
        starts = _first_cells(table)
    found = []
    for start in starts:
        outside = [field for fields in table for field in fields[:start] + fields[start + 3 :]]
        if not "".join(outside).strip(" \t_*#"):
            found.append([_off_its_floor(f) for fields in table for f in fields[start : start + 3]])
    return found


def _off_its_floor(field: str) -> str:
    """Strip the underscores with which some grids draw the floor of a cell, as in _X_|___|_O_."""
    return field.strip().strip("_") if len(field.strip()) > 1 else field


def _is_only_a_frame(table: list[list[str]]) -> bool:
    """Tell whether the two bars in each row are a frame, and not separators between cells.

    `| X     |` has as many bars as a row with no frame, but there the mark would be centred.
    """
    if any(left.strip() or right for left, _, right in table):
        return False
    middles = [middle for _, middle, _ in table]
    is_off_centre = any(len(middle) > 2 and middle != middle[::-1] for middle in middles)
    return is_off_centre or any(len(middle.strip(" _")) > 1 for middle in middles)


def _first_cells(table: list[list[str]]) -> list[int]:
    """Return the indexes at which the first cell may be, in rows that were split at their bars."""
    if len(table[0]) != 4:
        return [1] if len(table[0]) == 5 else [0]
    first, inner, _, last = (
        max(len(field) for field in column) for column in zip(*table, strict=True)
    )
    room = max(1, inner - 1)  # an outer cell may lack its outer padding
    if any(fields[0].strip() for fields in table):
        return [0]
    if first < room or last >= room:
        return [1]
    return [0] if first == inner or last else [0, 1]


def _at_columns(rows: list[str], heading: str) -> list[Fields]:
    """Return the likeliest ways to read the cells from three evenly spaced columns of text."""
    width = max(map(len, rows))
    is_padded = any(row.endswith(" ") for row in rows)  # so its right edge is known
    is_ragged = any(len(row) < width and row.endswith(" ") for row in rows)
    if (is_padded and is_ragged) or width > 100:
        return []
    reach = width + 2 * WIDEST_STEP
    padded = [row.ljust(reach) for row in rows]
    strips = ["".join(row[at] for row in padded) for at in range(reach)]
    marked = [at for at, strip in enumerate(strips) if len(set(strip)) > 1 or strip[0].isalnum()]

    def fields_at(columns: Columns) -> Fields:
        return [row[at] for row in padded for at in columns]

    fitting = [
        columns
        for columns in _columns_covering(marked, width)
        if _is_evenly_drawn(padded[0], columns) and with_blanks(fields_at(columns))
    ]
    named = tuple(at for at, sign in enumerate(heading) if sign.isalnum())
    for likeliest in (
        [columns for columns in fitting if columns == named],
        [columns for columns in fitting if is_padded and columns == PLAIN_COLUMNS.get(width)],
        [columns for columns in fitting if _margins(padded[0], columns) == 0],
        [columns for columns in fitting if _margins(padded[0], columns) == 1],
        [
            columns
            for columns in fitting
            if _margins(padded[0], columns) is None and _fits_the_edge(columns, width, is_padded)
        ],
    ):
        if likeliest:
            return [fields_at(columns) for columns in likeliest]
    return []


def _columns_covering(marked: list[int], width: int) -> Iterator[Columns]:
    """Yield each three evenly spaced columns that include all the marked ones."""
    for step in range(1, WIDEST_STEP + 1):
        for start in range(min(marked, default=width - 1) + 1):
            columns = start, start + step, start + 2 * step
            if set(marked) <= set(columns):
                yield columns


def _is_evenly_drawn(row: str, columns: Columns) -> bool:
    left, middle, right = columns
    return row[left + 1 : middle] == row[middle + 1 : right]


def _margins(row: str, columns: Columns) -> int | None:
    """Return how much a framed row's left and right padding differ, or None if it has no frame."""
    before, after = row[: columns[0]], row[columns[2] + 1 :]
    if not before.strip() and not after.strip():
        return None
    if not before.strip() or not after.strip():
        separator = row[columns[0] + 1 : columns[1]].strip()
        return 1 if (before + after).strip() == separator else NO_FIT  # one beside each cell
    if before.strip() != after.strip() and len(before.strip() + after.strip()) > 2:
        return NO_FIT
    left_room, right_room = len(before) - len(before.rstrip()), len(after) - len(after.lstrip())
    return abs(left_room - right_room)


def _fits_the_edge(columns: Columns, width: int, is_padded: bool) -> bool:
    step = columns[1] - columns[0]
    return not is_padded or 0 <= width - 1 - columns[2] < step
