"""Talk to a person in a terminal: ask for a board, or play a whole game."""

import sys

from tictactoe.board import Board
from tictactoe.dialogue import PROMPT
from tictactoe.errors import BoardError
from tictactoe.game import Game
from tictactoe.notation.cells import MARKS, O, X, typed_cell
from tictactoe.notation.parser import LONGEST
from tictactoe.notation.text import as_mark_grid
from tictactoe.players.move import Move, NoMove, Player, in_words


def ask_for_board() -> Board:
    """Prompt for a board, and read lines from stdin until they make one.

    Nine integers may be spread over the lines in any way.
    """
    print(PROMPT, flush=True)
    text = ""
    while len(text) <= LONGEST and (line := sys.stdin.readline(LONGEST + 1)):
        text += line
        words = text.split()
        if all(len(word) == 1 and word.isdigit() for word in words):
            if len(words) >= 9:
                return Board.parse(" ".join(words))
            if sys.stdin.isatty():
                print(f"({9 - len(words)} more to go)", file=sys.stderr)
            continue
        try:
            return Board.parse(text.removesuffix("\n"))
        except BoardError:
            # A pasted grid takes several lines. A person who has slipped must not be kept waiting.
            is_one_long_line = text == line and sum(map(str.isalnum, line)) > 3
            if sys.stdin.isatty() and (is_one_long_line or not line.strip()):
                raise
    return Board.parse(text)


def human(board: Board, me: int) -> Move:
    """Ask a person for a move in the terminal, until they name an empty cell."""
    while True:
        typed = input(f"{MARKS[me]}, your move (A-I or 1-9): ")
        try:
            cell = typed_cell(typed)
            board.play(cell)
        except BoardError as error:
            print(error, file=sys.stderr)
        else:
            return Move(cell)


def play_in_a_terminal(x: Player, o: Player) -> None:
    game = Game()
    print(as_mark_grid(game.cells), end="\n\n")
    while not game.is_over:
        try:
            move = {X: x, O: o}[game.turn](Board(game.cells), game.turn)
        except NoMove as why:
            print(f"{why} The game stops here.")
            return
        except (EOFError, KeyboardInterrupt):
            print("\nThe game was left unfinished.")
            return
        because = f": {in_words(move.reason)}" if move.reason else ""
        print(f"{MARKS[game.turn]} plays {move.letter}{because}.", end="\n\n")
        game = game.after(move)
        print(as_mark_grid(game.cells), end="\n\n")
    print(game.status)
