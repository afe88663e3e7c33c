"""The table of the six projects, with the exercises that check each."""

from tictactoe.exercises.bigger_games import connect_four, four_winner
from tictactoe.exercises.projects import (
    referee,
    three_loses,
    train_four,
    training,
    tree_search_misses,
    tree_search_rounds,
)
from tictactoe.exercises.tasks.exercise import Exercise

PROJECTS: dict[int, dict[str, Exercise]] = {
    1: {"own-can-lose": referee.can_lose},
    2: {"own-avoid": three_loses.avoid},
    3: {
        "own-drop": connect_four.drop,
        "own-four-winner": four_winner.four_winner,
        "own-connect-four": connect_four.player,
    },
    4: {"own-train": training.train},
    5: {"own-train-four": train_four.train_four},
    6: {
        "own-tree-search": (
            tree_search_misses.FIRST_CASES,
            tree_search_rounds.Rounds(),
            tree_search_misses.FewMisses(),
        )
    },
}
EXERCISES = {name: exercise for tasks in PROJECTS.values() for name, exercise in tasks.items()}
USUAL_PROJECTS = "1-5"  # those that are marked, unless the teacher names others
