"""Check single moves in 5×5 or Connect Four, and explain what is wrong with a wrong one."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from random import Random

from tictactoe.board import other, place
from tictactoe.calls.replies import Case, Reply
from tictactoe.calls.runner import FunctionRunner
from tictactoe.display.panel import Part
from tictactoe.exercises.bigger_games.required_moves import FORCE, WIN, Tactics
from tictactoe.exercises.tasks.comparisons import RIGHT_MOVE
from tictactoe.exercises.tasks.on_cases import OnCases
from tictactoe.game import Game
from tictactoe.match import Mover
from tictactoe.notation.cells import MARKS, Cells, is_whole_number
from tictactoe.players.move import Move


def stored(name: str) -> list[str]:
    """Return the positions in one of the .txt files that tools/positions/choose.py writes."""
    return Path(__file__).with_name(f"{name}.txt").read_text(encoding="utf-8").splitlines()


class WrongMove(Exception):
    """Raised to end a match when the reader's player makes a wrong or illegal move."""

    def __init__(self, player: FunctionRunner, reply: Reply) -> None:
        self.player, self.reply = player, reply


@dataclass(frozen=True)
class Duties:
    """What one bigger game requires of a move, with the cases and feedback that check it."""

    tactics: Tactics
    duty_on: Callable[[Cells, int], tuple[str, list[int]]]
    furthest: int  # moves of one side that an explanation may look ahead
    more_inputs: tuple[object, ...] = ()

    def game_of(self, cells: str) -> Game:
        return replace(self.tactics.start, moves=tuple(Move(int(at)) for at in cells.split()))

    def case(self, game: Game) -> Case:
        cells, me = game.cells, game.turn
        duty, right = self.duty_on(cells, me)
        caption = f"{MARKS[me]} is to move{f', and {duty}' if duty else ''}."
        numbers = [cell % game.cols for cell in right] if game.falls else right
        return Case((list(cells), me, *self.more_inputs), numbers, cells, caption, game.cols, game)

    def task(self, games: Callable[[], Iterable[str]]) -> OnCases:
        """Return a task that checks a player's move at the end of each of these games."""
        comparison = replace(
            RIGHT_MOVE,
            explain=self._explain,
            game_to_replay=self._with_the_mistake,
            in_common=_one_side,
        )
        cases = partial(self._cases, games)
        return OnCases(cases, comparison, is_a_sample=True)

    def mover(self, player: FunctionRunner) -> Mover[Game]:
        """Wrap the reader's player for a match, so that a wrong move raises WrongMove."""
        task = self.task(list)

        def move(game: Game, dice: Random) -> Game:
            reply = player.reply(task.prepared(self.case(game)))
            if not reply.is_right:
                raise WrongMove(player, reply)
            return game.after(Move(game.choices[reply.result]))

        return move

    def _cases(self, games: Callable[[], Iterable[str]]) -> list[Case]:
        return [self.case(self.game_of(cells)) for cells in games()]

    def _explain(self, reply: Reply) -> list[Part]:
        game, cell = reply.case.game, _cell_in(reply)
        kind = self._kind_of_wrong(game, cell) if game and cell is not None else ""
        return [*RIGHT_MOVE.explain(reply), kind]

    def _kind_of_wrong(self, game: Game, cell: int) -> str:
        """Return a sentence on what is wrong with playing this cell, or ""."""
        cells, me, you, tactics = game.cells, game.turn, other(game.turn), self.tactics
        duty, right = self.duty_on(cells, me)
        after = place(cells, cell, me)
        if duty in (WIN, FORCE):
            if tactics.is_lost(after, you, self.furthest):
                return "Its move wins too, but later. The task asks for the sooner win."
            if duty == WIN and cell in tactics.wins(cells, you):
                return "Its move blocks, but a win would have ended the game first."
        if not (wins := tactics.wins(after, you)):
            return ""
        loss = f"After its move, {MARKS[you]} wins at once with {game.name_of(wins[0])}."
        if duty in (WIN, FORCE) or not tactics.is_lost(cells, me, self.furthest):
            return loss
        if tactics.wins(place(cells, right[0], me), you):
            return f"{loss} One block cannot stop both threats, but the task still asks for one."
        return f"Against best play every move here loses in the end, but not all at once. {loss}"

    def _with_the_mistake(self, reply: Reply) -> Game | None:
        """Return the case's game with the wrong move added, and then any win for the opponent."""
        game, cell = reply.case.game, _cell_in(reply)
        if game is None or cell is None or reply.result in reply.case.right:
            return game
        game = game.after(Move(cell, "your move"))
        wins = self.tactics.wins(game.cells, game.turn)
        return game.after(Move(wins[0], "win")) if wins else game


def _cell_in(reply: Reply) -> int | None:
    """Return the cell that a reply plays, or None if it is not a legal move."""
    game = reply.case.game
    return game.choices.get(reply.result) if game and is_whole_number(reply.result) else None


def _one_side(wrong: Iterable[Reply]) -> str:
    sides = [case.inputs[1] for case in {reply.case for reply in wrong}]
    if len(sides) < 8 or len(set(sides)) > 1:  # fewer could be chance
        return ""
    return f"In all {len(sides)} positions that it failed, it was playing {MARKS[sides[0]]}."
