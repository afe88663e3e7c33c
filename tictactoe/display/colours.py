"""The colours of boards, in HTML and in figures alike."""

from tictactoe.notation.cells import O, X

# Blue and vermilion from Okabe and Ito's palette, which colour-blind readers can tell apart.
COLOURS = {X: "#0072b2", O: "#d55e00"}
INK, FAINT, GRID, PAPER = "#222222", "#767676", "#b5b5b5", "#ffffff"
LAST_MOVE, WINNING_LINE, RIGHT, WRONG = "#dcdcdc", "#fbeea0", "#c9eedf", "#f9d3d3"
