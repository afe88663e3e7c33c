"""The projects' tasks."""

from tictactoe.exercises.bigger_games import connect_four, four_winner
from tictactoe.exercises.marking.exercise import Exercise
from tictactoe.exercises.projects import (
    referee,
    search_misses,
    search_rounds,
    three_loses,
    train_four,
    training,
)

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
            search_misses.FIRST_CASES,
            search_rounds.Rounds(),
            search_misses.FewMisses(),
        )
    },
}
EXERCISES = {name: exercise for tasks in PROJECTS.values() for name, exercise in tasks.items()}
USUAL_PROJECTS = "1-5"  # those that are marked, unless the teacher names others
