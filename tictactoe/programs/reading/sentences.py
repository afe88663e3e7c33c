"""Learn what a program's sentences mean, by comparing the moves on which it prints each.

A sentence is its words with the cells' letters taken out. It announces whatever its moves have in
common, so this works in any language.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from itertools import compress
from statistics import mode

from tictactoe.board import Board, winning_cells
from tictactoe.dialogue import ENDINGS
from tictactoe.notation.cells import EMPTY, LETTERS, O, X
from tictactoe.players.move import effect
from tictactoe.programs.reading.transcript import ParsedOutput

LETTER = re.compile(r"(?<![0-9A-Za-zÀ-ɏ])[A-Ia-i](?![0-9A-Za-zÀ-ɏ])")
MOSTLY, NEARLY_ALWAYS = 0.75, 0.95
FEWEST_USES = 3  # of a sentence, to tell what it goes with
MOST_UNCLEAR = 0.2  # of the runs


class Meaning(Enum):
    """What one of a program's sentences announces, judging by the moves that it comes with."""

    WIN = auto()
    BLOCK = auto()
    WIN_OR_BLOCK = auto()  # the same words for both, and others for any other move
    NOTHING = auto()
    UNCLEAR = auto()


@dataclass(frozen=True)
class Announcement:
    """What a program's words say about one move: the cells they name, and what they claim."""

    letters: tuple[int, ...]  # the cells that it names by their letters
    follows_the_move: bool  # these words come only with this cell, however they name it
    meaning: Meaning
    sentence: str  # its words, without the cells' letters
    claim: str  # "win", "block" or "": the reading of that sentence which is most often true

    def names(self, cell: int) -> bool:
        if len(self.letters) == 1:
            return cell in self.letters
        return cell in self.letters or self.follows_the_move

    @property
    def is_the_assignments(self) -> bool:
        return _bare(self.sentence) in ASSIGNMENTS_SENTENCES


def _bare(sentence: str) -> str:
    return re.sub(r"[^\w·]", "", sentence.lower())


# The assignment fixes what these claim, wherever a program says them.
ASSIGNMENTS_SENTENCES = {_bare(f"X moves to ·{end}"): does for does, end in ENDINGS.items()}


def _sentence(words: str) -> str:
    return LETTER.sub("·", words)


def _grouped(texts: Mapping[Board, str]) -> list[list[Board]]:
    groups: dict[str, list[Board]] = defaultdict(list)
    for board, text in texts.items():
        groups[text].append(board)
    return list(groups.values())


def letters_named(runs: Mapping[Board, ParsedOutput]) -> dict[Board, tuple[int, ...]]:
    """Return the cells that a program's words name by their letters, on each board.

    A letter names a cell if it changes from run to run, or comes only when that cell is free. So
    the "I" of "I block" and the "a" of "a corner" name none.
    """
    named = {}
    for boards in _grouped({board: _sentence(said.words) for board, said in runs.items()}):
        rows = [[LETTERS.index(c.upper()) for c in LETTER.findall(runs[b].words)] for b in boards]
        are_names = [
            len(set(cells)) > 1
            or sum(board[cells[0]] == EMPTY for board in boards) >= NEARLY_ALWAYS * len(boards)
            for cells in zip(*rows, strict=False)
        ]
        for board, row in zip(boards, rows, strict=True):
            named[board] = tuple(dict.fromkeys(compress(row, are_names)))
    return named


def announcements_in(
    runs: Mapping[Board, ParsedOutput], moves: Mapping[Board, int]
) -> dict[Board, Announcement]:
    """Return what a program's words mean, for each board on which its move is known."""
    letters = letters_named(runs)
    words = {board: runs[board].words for board in moves}
    following = set()
    for boards in _grouped(words):
        [(_, commonest)] = Counter(moves[board] for board in boards).most_common(1)
        if commonest >= NEARLY_ALWAYS * len(boards) and len(boards) < len(moves):
            following.update(boards)
    sentences = {board: _sentence(text) for board, text in words.items()}
    meanings = _meanings(sentences, moves)
    if is_unclear([*meanings.values()]):  # it may be counting something, or telling the time
        sentences = {board: re.sub(r"\d+", "0", text) for board, text in sentences.items()}
        meanings = _meanings(sentences, moves)
    found = {}
    for boards in _grouped(sentences):
        sentence, usual = sentences[boards[0]], mode(effect(b, moves[b], X) for b in boards)
        claim = ASSIGNMENTS_SENTENCES.get(_bare(sentence), usual)
        for b in boards:
            found[b] = Announcement(letters[b], b in following, meanings[b], sentence, claim)
    return found


def is_unclear(meanings: list[Meaning]) -> bool:
    """Tell whether too many of a program's runs have words whose meaning we cannot tell."""
    return meanings.count(Meaning.UNCLEAR) > MOST_UNCLEAR * len(meanings)


def _meanings(sentences: Mapping[Board, str], moves: Mapping[Board, int]) -> dict[Board, Meaning]:
    meanings: dict[Board, Meaning] = {}
    for boards in _grouped(sentences):
        wins, blocks = ({b for b in boards if moves[b] in winning_cells(b, s)} for s in (X, O))
        if len(boards) < FEWEST_USES:
            meaning = Meaning.UNCLEAR
        elif len(wins) >= MOSTLY * len(boards):
            meaning = Meaning.WIN
        elif len(blocks) >= MOSTLY * len(boards):
            meaning = Meaning.BLOCK
        elif len(wins | blocks) >= NEARLY_ALWAYS * len(boards):
            meaning = Meaning.WIN_OR_BLOCK
        else:
            meaning = Meaning.NOTHING
        meanings |= dict.fromkeys(boards, meaning)
    return meanings
