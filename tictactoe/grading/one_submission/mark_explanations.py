"""Explain each part of a program's mark, in figures and with boards on which it is wrong."""

from tictactoe.board import Board
from tictactoe.grading.one_submission.part_scores import MarkPart, ScoredRuns
from tictactoe.notation.cells import EMPTY, LETTERS, X, cell_names
from tictactoe.players.move import effect
from tictactoe.programs.program_words import what_the_program_did

BOARDS_SHOWN = 3
RIGHT_ON = {
    MarkPart.FIRST_BOARD: "It first shows the board, with each cell in its place, on {} boards.",
    MarkPart.WINS: "Its move is right on {} boards with a win (win before block has the others).",
    MarkPart.BLOCKS: "Its move is right on {} boards with a block and no win.",
    MarkPart.ORDER: "Its move is right on {} boards where it must choose to win and not block.",
    MarkPart.FREE_CELL: "Its move is right on {} boards with no win or block for it to make.",
    MarkPart.SENTENCE: "Its move is right, and is named and truly described, on {} boards.",
    MarkPart.NEW_BOARD: "Its move is right, and shown with each cell in place, on {} boards.",
}
AFTER_THE_MOVE = (MarkPart.SENTENCE, MarkPart.NEW_BOARD)
MISDRAWN = "Its drawing lacks a cell, or has one out of place."
DOES = {"win": "wins", "block": "blocks", "": "neither wins nor blocks"}


def figures_for(part: MarkPart, scored: ScoredRuns) -> str:
    """Return the sentences that show how one part's score was worked out."""
    score = scored.scores[part]
    if part is MarkPart.PROMPT:
        return f"It prints {'nothing' if score.wrong else 'something'} before it reads."
    said = RIGHT_ON[part].format(f"{score.right:,} of the {score.boards:,}")
    missed, guessed = score.boards - len(scored.announcements), f"{score.guessed:,}"
    if part in AFTER_THE_MOVE and missed:
        return f"{said} On {missed:,} its move is not right, which costs here too."
    if not (score.guessed and score.wrong):
        return said
    said += f" A random free cell gets {guessed} right, on average, so"
    if not score.share:
        return f"{said} here it scores no better than a guess."
    return f"{said} its share is ({score.right:,} − {guessed}) ÷ ({score.boards:,} − {guessed})."


def examples_for(part: MarkPart, scored: ScoredRuns) -> list[tuple[Board, str]]:
    """Return a few boards on which this part is plainly wrong, each with what the program did."""
    tried = [board for board in scored.scores[part].wrong if board in scored.replies]
    return [(board, did) for board in tried if (did := _complaint(part, board, scored))][
        :BOARDS_SHOWN
    ]


def _complaint(part: MarkPart, board: Board, scored: ScoredRuns) -> str:
    """Return what the program got wrong on a board, for one part of the mark.

    Return "" if we are unsure, or if another part says it.
    """
    reply, cell = scored.replies[board], scored.moves.get(board)
    move = what_the_program_did(reply) if cell is None else f"Its move is {LETTERS[cell]}."
    if part not in (MarkPart.PROMPT, MarkPart.FIRST_BOARD, *AFTER_THE_MOVE):
        taken = " That cell is taken." if cell is not None and board[cell] != EMPTY else ""
        return f"It should play {cell_names(scored.rule.allowed(board, X))}. {move}{taken}"
    if part is MarkPart.FIRST_BOARD:
        return MISDRAWN if reply.said.misdraws_first else "I did not find it before the move."
    if cell is None or not (said := scored.announcements.get(board)):
        return ""
    if part is MarkPart.NEW_BOARD:
        return f"{move} {MISDRAWN if reply.said.after else 'I found no board with an X there.'}"
    # Where words of its own serve two kinds of move, we cannot tell which it meant them for.
    if part is MarkPart.SENTENCE and (said.is_the_assignments or not said.names(cell)):
        words = f'It says "{reply.said.words[:100]}"' if reply.said.words else "It does not say so."
        return f"{move} That {DOES[effect(board, cell, X)]}. {words}"
    return ""
