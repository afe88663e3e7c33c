"""A board, drawn in the many ways that people draw one."""

from random import Random

STYLES = {
    "frame": ["", "|", "*", "#"],
    "rule": ["", "-", "+", "|", "=", "*"],
    "ruled": ["between", "around", "all"],
    "separator": ["", " ", "|", " | ", "\t", ",", "  ", " * "],
    "padding": ["", " "],
    "indent": ["", "    ", " "],
    "labels": ["", "ABC123", "123ABC", "012012"],
    "signs": ["012", ".XO", " XO", "-xo", "_XO", " 12"],
    "is_trimmed": [False, True],
    "ending": ["", "\n"],
}


def drawn(cells, frame, rule, ruled, separator, padding, indent, labels, signs, is_trimmed, ending):
    def row(texts, edge):
        return edge + separator.join(padding + text + padding for text in texts) + edge

    rows = [row([signs[code] for code in cells[at : at + 3]], frame) for at in (0, 3, 6)]
    stroke = {"+": "-", "|": "-"}.get(rule, rule)
    line = "".join(rule if sign == "|" else stroke for sign in rows[0])
    margin = "  " if labels else ""
    lines = [margin + row(labels[3:], " " * len(frame))] if labels else []
    for number, text in enumerate(rows):
        if rule and ruled in (["between", "all"] if number else ["around", "all"]):
            lines.append(margin + line)
        lines.append(f"{labels[number]} {text}" if labels else text)
    if rule and ruled != "between":
        lines.append(margin + line)
    lines = [(indent + line).rstrip() if is_trimmed else indent + line for line in lines]
    return "\n".join(lines) + ending


def styles(count, seed):
    dice = Random(seed)
    return [{name: dice.choice(options) for name, options in STYLES.items()} for _ in range(count)]


TABLES = [
    (header, rule, signs, edge)
    for header in (
        None,
        "   ",
        "ABC",
        "123",
        ["left", "middle", "right"],
        ["Col 1", "Col 2", "Col 3"],
    )
    for rule in ("---", ":-:", " --- ", " :-- ")
    for signs in ("-XO", " XO", "012", "_xo", ".XO")
    for edge in ("|", "")
]


def as_a_table(cells, header, rule, signs, edge):
    rows = [[signs[code] for code in cells[at : at + 3]] for at in (0, 3, 6)]
    rows = [[f" {text} " for text in row] for row in [header] * bool(header) + rows]
    rows.insert(1, [rule] * 3)
    return "".join(edge + "|".join(row) + edge + "\n" for row in rows)
