from collections import Counter
from random import Random

import readers
from project_answers import ANSWERS

from tictactoe.board import place, winning_line
from tictactoe.exercises.bigger_games.matches import random_game
from tictactoe.game import CONNECT_FOUR
from tictactoe.search.connect_four import LINES_OF_FOUR, POINTS, best_cells, landings
from tictactoe.search.tree_search import most_visited_cell


def test_the_counts_of_positions():
    level, counts = {CONNECT_FOUR.cells}, []
    for move in range(7):
        level = {place(b, cell, 1 + move % 2) for b in level for cell in landings(b).values()}
        counts.append(len(level))
    assert counts == [7, 49, 238, 1120, 4263, 16422, 54859]
    assert sum(bool(winning_line(board, LINES_OF_FOUR)) for board in level) == 728
    assert len(LINES_OF_FOUR) == 69


def test_the_search_agrees_with_one_that_prunes_nothing():
    plain = readers.run_cell("".join(ANSWERS.values()))

    def score(board, me):
        lines = [Counter(board[at] for at in line) for line in plain["FOURS"]]
        mine = sum(POINTS[line[me]] for line in lines if not line[3 - me])
        return mine - sum(POINTS[line[3 - me]] for line in lines if not line[me])

    plain["four_score"] = score
    for seed in range(24):
        game, depth = (
            Random(seed).choice([*random_game(CONNECT_FOUR, seed)]),
            4 if seed < 2 else 1 + seed % 3,
        )
        board = list(game.cells)
        values = {c: plain["worth"](board, c, game.turn, depth) for c in plain["columns"](board)}
        best = [column for column in values if values[column] == max(values.values())]
        assert sorted(cell % 7 for cell in best_cells(game.cells, game.turn, depth)) == best


def test_the_tree_search_wins_at_once_or_else_blocks():
    plain, tried = readers.run_cell("".join(ANSWERS.values())), 0
    for game in [stage for seed in range(6) for stage in random_game(CONNECT_FOUR, seed)][::3]:
        wins, blocks = (
            [
                cell
                for cell in game.choices.values()
                if plain["four_winner"](place(game.cells, cell, side))
            ]
            for side in (game.turn, 3 - game.turn)
        )
        if wins or len(blocks) == 1:
            assert most_visited_cell(game.cells, game.turn, 500, Random(0)) in (wins or blocks)
            tried += 1
    assert tried > 10
