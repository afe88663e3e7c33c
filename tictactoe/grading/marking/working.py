"""How each part of a program's mark came about, in figures and with boards to try."""

from dataclasses import dataclass

from tictactoe.board import Board
from tictactoe.grading.marking.parts import BY_LINES, STRATEGY, MarkPart, Reading, new_xs
from tictactoe.grading.marking.strategy import Score
from tictactoe.notation.cells import EMPTY, LETTERS, cell_names, listed
from tictactoe.notation.text import as_codes

BOARDS_SHOWN = 3
NO_MOVES = "I could read no move of its on any board."
MISDRAWN = "Its drawing lacks a cell or has one out of place."
# For each of a part's scores: what it counts, and what to say if there was nothing to count.
COUNTED = {
    MarkPart.FIRST_BOARD: [
        ("It shows the board first, with each cell in its place, in {} runs counted.", NO_MOVES)
    ],
    MarkPart.WINS: [("It always completes {} lines.", "")],
    MarkPart.BLOCKS: [("It always blocks {} lines.", "")],
    MarkPart.ORDER: [
        (
            "It wins, and only that, on {} boards counted, where it could also block.",
            "No board sets a line that it always completes against one that it always blocks.",
        )
    ],
    MarkPart.FREE_CELL: [("It takes one free cell on {} boards with nothing at stake.", "")],
    MarkPart.SENTENCE: [
        ("Half: it names the cell on {} right moves.", "Half: it has no right move to name."),
        (
            "Half: it announces {} moves rightly, of the wins, blocks and false claims counted.",
            "Half: it has no line that it always takes, and so none to announce.",
        ),
    ],
    MarkPart.NEW_BOARD: [("Its new board shows just that move for {} moves counted.", NO_MOVES)],
}


@dataclass(frozen=True)
class Working:
    sentences: list[str]
    examples: list[tuple[Board, str]]  # each with what the program did there


def working_for(part: MarkPart, reading: Reading) -> Working:
    scores = reading.scores[part]
    if part is MarkPart.PROMPT:
        what = "something" if scores[0].right else "nothing"
        return Working([f"It prints {what} before it reads."], [])
    if reading.is_perfect and part in STRATEGY:
        return Working(["It plays perfectly, on the whole board."], [])
    sentences = [
        counted.format(f"{score.right:,} of {score.out_of:,}") if score.out_of else otherwise
        for score, (counted, otherwise) in zip(scores, COUNTED[part], strict=True)
    ]
    if part in BY_LINES:
        return _by_lines(sentences, scores[0], reading)
    if part is MarkPart.SENTENCE and (excused := scores[1].excused):
        sentences.append(
            "Boards that are left out, because its false claim there goes with a line that has "
            f"cost it already: {excused:,}."
        )
    boards = dict.fromkeys(board for score in scores for board in score.failing[:BOARDS_SHOWN])
    return Working(sentences, [(board, _what_it_did(part, board, reading)) for board in boards])


def _by_lines(sentences: list[str], score: Score, reading: Reading) -> Working:
    names = ["–".join(LETTERS[cell] for cell in line) for line in score.lines]
    if names:
        sentences.append(f"It gets nothing for {listed(names, 'and')}.")
    if score.left_out:
        sentences.append(
            f"Lines that are left out, because its usual free cell would take them too: "
            f"{score.left_out}."
        )
    if score.excused:
        sentences[0] = (
            f"{sentences[0].removesuffix('.')}, apart from the boards where it plays a taken cell "
            f"or claims a line that is not there ({score.excused}). That slip is counted elsewhere."
        )
    examples = []
    for name, board in zip(names, score.failing, strict=True):
        did = _what_it_did(MarkPart.WINS, board, reading)
        luck = (
            " That is right, but it is its usual free cell, and nothing shows that it saw the line."
        )
        examples.append((board, f"{name}: {did}{luck * (board in reading.right)}"))
    return Working(sentences, examples)


def _what_it_did(part: MarkPart, board: Board, reading: Reading) -> str:
    reply, cell = reading.replies.get(board), reading.moves.get(board)
    if reply is None:
        return "This board was never tried."
    if part is MarkPart.FIRST_BOARD:
        return MISDRAWN if reply.said.misdraws_first else "I read no first board."
    if len(marked := new_xs(reply)) > 1:
        return f"It puts an X in {cell_names(marked, 'and')}."
    if cell is None:
        return "I read no move."
    move = f"Its move is {LETTERS[cell]}{', which is taken' * (board[cell] != EMPTY)}."
    if part is MarkPart.NEW_BOARD and reply.said.misdraws_new:
        return f"{move} {MISDRAWN}"
    if part is MarkPart.NEW_BOARD:
        after = reply.said.after
        return f"{move} " + (
            f"It shows {as_codes(after)}." if after else "I read no changed board."
        )
    if part is MarkPart.SENTENCE:
        words = reply.said.words[:100]
        return f"{move} " + (f'It says "{words}"' if words else "It says only what it always says.")
    return move
