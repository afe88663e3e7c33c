"""The projects' six tasks."""

from tictactoe.exercises.marking.own_work import own_work
from tictactoe.exercises.projects import connect_four, referee, three_loses, training

EXERCISES = own_work(
    {
        "own-can-lose": referee.can_lose,
        "own-avoid": three_loses.avoid,
        "own-drop": connect_four.drop,
        "own-four-winner": connect_four.four_winner,
        "own-connect-four": connect_four.player,
        "own-train": training.train,
    }
)
