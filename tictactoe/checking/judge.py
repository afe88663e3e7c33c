"""The one judge: it asks a function or a program a rule's positions, and keeps the misses."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from tictactoe.board import Board, empty_cells, other
from tictactoe.checking.answers import NEVER_CAME_BACK, Answer, Ask
from tictactoe.checking.misses import Miss, miss_of
from tictactoe.checking.rules import RULES, Rule, Sides
from tictactoe.game import game_of
from tictactoe.notation.cells import EMPTY, LETTERS


@dataclass(frozen=True)
class Findings:
    rule: Rule
    sides: Sides
    answers: tuple[Answer, ...]  # the simplest boards first
    misses: tuple[Miss, ...]
    lost_game: str = ""  # the letters of the shortest one

    @property
    def checked(self) -> int:
        return len({answer.board for answer in self.answers})

    @property
    def stopped_early(self) -> bool:
        return any(answer.is_last for answer in self.answers)


def judge(rule: Rule, sides: Sides, ask: Ask) -> Findings:
    return findings_from(rule, sides, _survey(rule, sides, ask))


def findings_from(rule: Rule, sides: Sides, answers: Iterable[Answer]) -> Findings:
    in_order = sorted(answers, key=lambda answer: -answer.board.count(EMPTY))
    wrong = {answer.board: answer for answer in reversed(in_order) if not rule.accepts(answer)}
    misses = [miss_of(rule, answer) for answer in in_order if wrong.get(answer.board) is answer]
    lost_game = _shortest_lost_game(sides, in_order) if misses and rule.plays_on else ""
    return Findings(rule, sides, tuple(in_order), tuple(misses), lost_game)


def _survey(rule: Rule, sides: Sides, ask: Ask) -> list[Answer]:
    answers: list[Answer] = []
    boards = unasked(rule, sides, answers)
    while boards:
        latest = ask(boards)
        answers += latest
        if any(answer.is_last for answer in latest):
            return answers
        boards = _after_every_reply(latest) if rule.plays_on else []
    if rule.must_end_on:
        endings = ask(rule.must_end_on)
        answers += [answer for answer in endings if answer.fault in NEVER_CAME_BACK]
    return answers


def _after_every_reply(answers: Sequence[Answer]) -> list[Board]:
    boards = []
    for answer in answers:
        if answer.cell is not None:
            moved = answer.board.play(answer.cell)
            replies = [] if moved.is_over else empty_cells(moved)
            boards += [moved.play(reply) for reply in replies]
    return [board for board in dict.fromkeys(boards) if not board.is_over]


def _shortest_lost_game(sides: Sides, answers: list[Answer]) -> str:
    """Grow all games a move at a time, so that the first one lost is a shortest one."""
    chosen: dict[Board, list[int]] = defaultdict(list)
    for answer in answers:
        chosen[answer.board] += [] if answer.cell is None else [answer.cell]
    games = {(Board(), side): "" for side in sides}  # board and the player's side: moves so far
    while games:
        longer: dict[tuple[Board, int], str] = {}
        for (board, side), moves in games.items():
            cells = chosen.get(board, []) if board.turn == side else empty_cells(board)
            for cell in cells:
                after = board.play(cell)
                if after.winner == other(side):
                    return moves + LETTERS[cell]
                if not after.is_over:
                    longer.setdefault((after, side), moves + LETTERS[cell])
        games = longer
    return ""


def chief_miss(findings: Findings) -> Miss | None:
    """The one to show first: where the shortest lost game was lost, or else the simplest."""
    game = game_of(findings.lost_game)
    met = [game.rewound(length).cells for length in range(len(game.moves))]
    on_the_way = [miss for miss in findings.misses if miss.board in met[-2::-2]]
    return next(iter(on_the_way or findings.misses), None)


def unasked(rule: Rule, sides: Sides, answers: Iterable[Answer]) -> list[Board]:
    asked = {answer.board for answer in answers}
    return [board for board in rule.positions() if board.turn in sides and board not in asked]


def neighbour_passed(findings: Findings, sides: Sides, ask: Ask) -> str:
    """The name of another rule that this failing player passes, or ""."""
    known = list(findings.answers)
    for name in findings.rule.neighbours:
        rule = RULES[name]
        if all(map(rule.accepts, known)):
            rest = ask(unasked(rule, sides, known))
            known += rest
            if all(map(rule.accepts, rest)):
                return name
    return ""
