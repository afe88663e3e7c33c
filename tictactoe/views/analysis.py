"""Analyse boards for a reader: explain one, compare players on several, or search them all."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from html import escape

from tictactoe.board import Board, unfinished, winning_line
from tictactoe.calls.guard.guarded_calls import guarding
from tictactoe.calls.guard.limits import TimeLimit
from tictactoe.calls.replies import Case, reply_to
from tictactoe.calls.seeding import RandomGenerators
from tictactoe.diagnosis.error_words import error_with_line, refuse_the_stale
from tictactoe.dialogue import how_it_ended
from tictactoe.display.board_html import board_exhibit, board_html
from tictactoe.display.panel import WAITING, Exhibit, Panel, Part, parts_html, parts_text
from tictactoe.display.progress import progress_bar
from tictactoe.errors import BoardError, InputError, brief
from tictactoe.judging.miss_words import printed_parts
from tictactoe.judging.rules import RULES
from tictactoe.notation.cells import EMPTY, LETTERS, MARKS, O, cell_names
from tictactoe.notation.text import as_codes, as_mark_grid, as_marks
from tictactoe.players.adapter import as_player, inputs_wanted, swapped
from tictactoe.players.move import Function, NoMove, Player, in_words
from tictactoe.players.names import named_players
from tictactoe.search import minimax
from tictactoe.views.figures.boards import as_a_list, result_shade
from tictactoe.views.guarded_move import guarded_move

SWAPPED = "takes no `me`, so it plays O as if it were X, with the marks swapped"


def move_results(board: object) -> dict[str, str]:
    """Return each empty cell's letter with its result under best play, like "wins in 2"."""
    cells = Board.parse(board)
    results = {} if cells.is_over else minimax.results_by_cell(cells, cells.turn)
    return {LETTERS[cell]: result for cell, result in results.items()}


def find_boards(question: Callable[[Board], object]) -> list[Board]:
    """Return the unfinished positions for which question(board) is true, the emptiest first."""
    if not callable(question):
        raise InputError(f"A question is a function that takes a board, not {brief(question)}.")
    refuse_the_stale(question)
    return _boards_where(question)


def count_misses(player: Function) -> int:
    """Count the unfinished positions on which a player's move worsens its result.

    There are 4,520, and the player is called once on each.
    """
    refuse_the_stale(player)
    mine, perfect = as_player(player), RULES["perfect"]

    def is_a_miss(board: Board) -> bool:
        return mine(board, board.turn).cell not in perfect.allowed(board, board.turn)

    with RandomGenerators(player).seeded_once():
        return len(_boards_where(is_a_miss))


def _boards_where(test: Callable[[Board], object]) -> list[Board]:
    boards, found = unfinished(), []
    with progress_bar(len(boards)) as show, guarding():
        for number, board in enumerate(boards, start=1):
            reply = reply_to(lambda at=board: bool(test(at)), Case(), TimeLimit(board.count(EMPTY)))
            if reply.error:
                raise InputError(f"On {as_marks(board)}: {error_with_line(reply.error)}")
            if reply.result:
                found.append(board)
            show(number)
    return found


def explain(board: object, player: Function | None = None) -> Panel:
    """Show each move's result under best play, and the choice of each of the course's players.

    Your own `player` is shown too, if you give one.
    """
    cells = Board.parse(board)
    results = {} if cells.is_over else minimax.results_by_cell(cells, cells.turn)
    shades = {cell: result_shade(result) for cell, result in results.items()}
    picture = Exhibit(as_mark_grid(cells), board_html(cells, winning_line(cells), shades))
    headline, note = headline_and_note(cells, cells.turn)
    tables = analysis(cells, cells.turn, player)
    return Panel(WAITING, headline, (*filter(None, [note]), picture, *tables))


def compare(boards: Iterable[object], players: Mapping[str, Function] | None = None) -> Panel:
    """Show a table of each player's move on each board, with its result under best play."""
    if players is not None and not isinstance(players, Mapping):
        raise InputError('Give the players with their names, like {"mine": choose}.')
    named = {str(name): as_player(f) for name, f in players.items()} if players else line_up(None)
    rows: list[list[Part]] = []
    notes = []
    for number, source in enumerate(as_a_list(boards), start=1):
        try:
            board = Board.parse(source)
        except BoardError as error:
            notes.append(f"Board {number}, {brief(source)}, is left out. {error}")
            continue
        if board.problem:
            notes.append(f"No real game reaches board {number}, {as_marks(board)}. {board.problem}")
        picture = Exhibit(as_marks(board), board_html(board, winning_line(board), size=22))
        if board.is_over:
            words: list[Part] = [how_it_ended(board), *("" for _ in named)]
        else:
            opinions = [_opinion(player, board, board.turn) for player in named.values()]
            notes += [
                f"{name} {SWAPPED}: for board {number} it was given {as_codes(swapped(board))}."
                for name, function in (players or {}).items()
                if _sees_it_swapped(function, board.turn)
            ]
            words = [MARKS[board.turn]]
            words += [f"{cell}: {result}" if cell else why for cell, result, why in opinions]
        rows.append([picture, *words])
    table = _table(["board", "to move", *named], rows)
    return Panel(WAITING, "Each player's move, and where it leads with best play", (table, *notes))


def line_up(yours: Function | None) -> dict[str, Player]:
    """Return the course's players by name, after the reader's own if there is one."""
    return ({} if yours is None else {"yours": as_player(yours)}) | named_players(seed=0)


def headline_and_note(board: Board, side: int) -> tuple[str, str]:
    """Return a headline on who wins with best play, and a note if no real game gets here."""
    if board.problem:
        note = f"No real game reaches this board. {board.problem}"
    elif side != board.turn and not board.is_over:
        note = f"In a real game, {MARKS[board.turn]} would move here."
    else:
        note = ""
    if board.is_over:
        return how_it_ended(board), note
    outlook = {1: "X wins", 0: "it is a draw", -1: "O wins"}[minimax.value(board, side)]
    return f"{MARKS[side]} to move. With best play, {outlook}.", note


def analysis(board: Board, side: int, yours: Function | None) -> list[Exhibit]:
    """Return tables of each move's true result, and of each player's move on this board."""
    if board.is_over:
        return []
    results, scores = minimax.results_by_cell(board, side), minimax.move_scores(board, side)
    cells_by_result: dict[str, list[int]] = {}
    for cell in sorted(results, key=lambda cell: -scores[cell]):
        cells_by_result.setdefault(results[cell], []).append(cell)
    outcomes = [[cell_names(cells), result] for result, cells in cells_by_result.items()]
    opinions = [[name, *_opinion(player, board, side)] for name, player in line_up(yours).items()]
    return [
        _table([f"if {MARKS[side]} plays", "true result"], outcomes),
        _table(["player", "plays", "true result", "its reason"], opinions),
        *_as_it_was_given(board, side, yours),
    ]


def _as_it_was_given(board: Board, side: int, yours: Function | None) -> list[Exhibit]:
    """Draw the board with its marks swapped, if that is how the reader's function saw it."""
    if yours is None or not _sees_it_swapped(yours, side):
        return []
    given = swapped(board)
    parts: list[Part] = [f"Yours {SWAPPED}: it was given {as_codes(given)}.", board_exhibit(given)]
    return [Exhibit(parts_text(parts), parts_html(parts))]


def _sees_it_swapped(function: Function, side: int) -> bool:
    return side == O and inputs_wanted(function) != 2


def _opinion(player: Player, board: Board, side: int) -> tuple[str, str, str | Exhibit]:
    """Ask a player for a move, and return its letter, its true result and the player's reason.

    The first two are blank if it failed. The reason includes anything that it printed.
    """
    printed: list[str] = []
    try:
        move = guarded_move(player, board, side, printed.append)
    except (InputError, NoMove) as error:
        letter, result, why = "", "", " ".join(str(error).splitlines())
    else:
        letter, result = move.letter, minimax.results_by_cell(board, side)[move.cell]
        why = in_words(move.reason)
    said = [why, *printed_parts("".join(printed))]
    return (
        letter,
        result,
        Exhibit(" ".join(parts_text(said).split()), parts_html(said)) if any(printed) else why,
    )


def _table(headings: list[str], rows: Sequence[Sequence[str | Exhibit]]) -> Exhibit:
    cells = [
        [Exhibit(entry, escape(entry)) if isinstance(entry, str) else entry for entry in row]
        for row in [headings, *rows]
    ]
    widths = [max(len(cell.text) for cell in column) for column in zip(*cells, strict=True)]
    text, html = [], []
    for number, row in enumerate(cells):
        tag = "td" if number else "th"
        text.append("  ".join(map(str.ljust, [cell.text for cell in row], widths)).rstrip())
        entries = "".join(f'<{tag} style="text-align:left">{cell.html}</{tag}>' for cell in row)
        html.append(f"<tr>{entries}</tr>")
    table = f'<table class="ttt-table" style="margin:8px 0">{"".join(html)}</table>'
    return Exhibit("\n".join(text), table)
