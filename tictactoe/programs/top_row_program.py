"""Tic-tac-toe: read a board and choose X's move in the top row.

A B C     0 = empty
D E F     1 = X
G H I     2 = O

X wins if it can, else blocks if it must, else takes a free cell.
"""

import sys


def print_row(left: int, middle: int, right: int) -> None:
    """Show three codes, with a border below them."""
    print(f"|{left}|{middle}|{right}|")
    print("+-+-+-+")


def print_board(a: int, b: int, c: int, d: int, e: int, f: int, g: int, h: int, i: int) -> None:
    """Show the nine codes in a grid."""
    print("+-+-+-+")
    print_row(a, b, c)
    print_row(d, e, f)
    print_row(g, h, i)


def has_won(
    mark: int, a: int, b: int, c: int, d: int, e: int, f: int, g: int, h: int, i: int
) -> bool:
    """Has this side filled a row, a column or a diagonal?"""
    row = a == b == c == mark or d == e == f == mark or g == h == i == mark
    column = a == d == g == mark or b == e == h == mark or c == f == i == mark
    diagonal = a == e == i == mark or c == e == g == mark
    return row or column or diagonal


def find_move(
    a: int, b: int, c: int, d: int, e: int, f: int, g: int, h: int, i: int
) -> tuple[str, bool, bool]:
    """Pick A, B or C (or "" if none is free), and say whether that wins or blocks."""
    cell, wins, blocks = "", False, False
    # Win.
    if a == 0 and b == 1 and c == 1:
        cell, wins = "A", True
    elif a == 0 and d == 1 and g == 1:
        cell, wins = "A", True
    elif a == 0 and e == 1 and i == 1:
        cell, wins = "A", True
    elif b == 0 and a == 1 and c == 1:
        cell, wins = "B", True
    elif b == 0 and e == 1 and h == 1:
        cell, wins = "B", True
    elif c == 0 and a == 1 and b == 1:
        cell, wins = "C", True
    elif c == 0 and f == 1 and i == 1:
        cell, wins = "C", True
    elif c == 0 and e == 1 and g == 1:
        cell, wins = "C", True
    # Otherwise block.
    elif a == 0 and b == 2 and c == 2:
        cell, blocks = "A", True
    elif a == 0 and d == 2 and g == 2:
        cell, blocks = "A", True
    elif a == 0 and e == 2 and i == 2:
        cell, blocks = "A", True
    elif b == 0 and a == 2 and c == 2:
        cell, blocks = "B", True
    elif b == 0 and e == 2 and h == 2:
        cell, blocks = "B", True
    elif c == 0 and a == 2 and b == 2:
        cell, blocks = "C", True
    elif c == 0 and f == 2 and i == 2:
        cell, blocks = "C", True
    elif c == 0 and e == 2 and g == 2:
        cell, blocks = "C", True
    # Otherwise take a free cell.
    elif b == 0:
        cell = "B"
    elif a == 0:
        cell = "A"
    elif c == 0:
        cell = "C"
    return cell, wins, blocks


def describe(cell: str, wins: bool, blocks: bool) -> None:
    """Say what the move does."""
    if wins:
        print(f"X moves to {cell} to win!")
    elif blocks:
        print(f"X moves to {cell} to block.")
    else:
        print(f"X moves to {cell}")


def respond(typed: str) -> None:
    """Show the board, make a move if there is one, and show the new board."""
    a, b, c, d, e, f, g, h, i = map(int, typed.split())
    print("Current board:")
    print_board(a, b, c, d, e, f, g, h, i)
    cell, wins, blocks = find_move(a, b, c, d, e, f, g, h, i)
    if has_won(1, a, b, c, d, e, f, g, h, i):
        print("The game is over: X has won.")
    elif has_won(2, a, b, c, d, e, f, g, h, i):
        print("The game is over: O has won.")
    elif a * b * c * d * e * f * g * h * i > 0:
        print("The game is over: it is a draw.")
    elif cell == "":
        print("X has no move in the top row.")
    else:
        describe(cell, wins, blocks)
        if cell == "A":
            a = 1
        elif cell == "B":
            b = 1
        else:
            c = 1
        print("New board:")
        print_board(a, b, c, d, e, f, g, h, i)


def main() -> None:
    print("Enter board state as 9 integers, 0-2:")
    typed = sys.stdin.readline()
    codes = typed.split()
    if len(codes) == 9 and set(codes) <= {"0", "1", "2"}:
        respond(typed)
    else:
        print("A board is 9 integers, 0-2, like 1 1 0 2 0 0 0 2 0.", file=sys.stderr)
        sys.exit(2)


if __name__ == "__main__":
    main()
