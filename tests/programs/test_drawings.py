import oracle

from tictactoe import Board
from tictactoe.programs.reading.drawings import learn_drawings


def test_a_sentence_that_follows_a_cell_by_chance_does_not_hide_a_faulty_drawing():
    def printed(b):
        rows = [b[:3], b[3:6], (b[6], b[7], b[7])]
        grid = "".join(" ".join(map(str, row)) + "\n" for row in rows)
        return grid + ["X moves", "X wins, hurray", "X is stopping O"][b[5]]

    boards = [Board(cells) for cells in oracle.UNFINISHED[::137]]
    [drawing] = learn_drawings([(board, printed(tuple(board))) for board in boards])
    assert drawing.undrawn == {8}
