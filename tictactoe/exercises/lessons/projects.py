"""The projects' tasks."""

from tictactoe.exercises.bigger_games import connect_four, four_winner
from tictactoe.exercises.marking.exercise import Exercise
from tictactoe.exercises.marking.own_work import function_for
from tictactoe.exercises.projects import (
    referee,
    search_misses,
    search_rounds,
    three_loses,
    train_four,
    training,
)

EXERCISES: dict[str, Exercise] = {
    "own-can-lose": referee.can_lose,
    "own-avoid": three_loses.avoid,
    "own-drop": connect_four.drop,
    "own-four-winner": four_winner.four_winner,
    "own-connect-four": connect_four.player,
    "own-train": training.train,
    "own-train-four": train_four.train_four,
    "own-tree-search": (
        search_misses.FIRST_CASES,
        search_rounds.Rounds(),
        search_misses.FewMisses(),
    ),
}
TASK_FUNCTIONS = {task: function_for(task) for task in EXERCISES}
PROJECTS = {
    1: ("can_lose",),
    2: ("avoid",),
    3: ("drop", "four_winner", "connect_four"),
    4: ("train",),
    5: ("train_four",),
    6: ("tree_search",),
}
USUAL_PROJECTS = "1-5"  # those that are marked, unless the teacher names others
