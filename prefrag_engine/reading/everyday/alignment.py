"""Places each piece of the program with the sentence whose names and numbers it has."""

from __future__ import annotations

import ast
import math
from collections import Counter
from collections.abc import Iterable
from functools import cached_property

from prefrag_engine.reading.everyday.passage import Line
from prefrag_engine.reading.everyday.pieces import Cutter, Part, Piece
from prefrag_engine.reading.everyday.program import Program
from prefrag_engine.reading.everyday.quantities import Number
from prefrag_engine.source import Span

CONTEXT_WEIGHT = 0.4
RECALL_WEIGHT = 0.35  # how much it counts against a sentence that it names things that the piece does not
INTRODUCTION = 0.7  # a sentence that lists everyone has every rule's names
SPEAKER_WEIGHT = 0.25
NEARLY = 0.8  # of the best score: such a sentence may be the one meant, too
MOST_CANDIDATES = 40


class Alignment:
    def __init__(self, program: Program) -> None:
        self.program, self.lines = program, program.passage.lines
        self._things = {line: line.named.intersection(program.things) for line in self.lines}
        self._with: dict[str | Number, list[Line]] = {}
        for line in self.lines:
            for feature in (*line.named, *line.values):
                self._with.setdefault(feature, []).append(line)
        self._rosters: list[frozenset[str]] = []
        cutter = Cutter(program, self._place)
        self.roots = list(cutter.roots())
        self.pieces = list(cutter.pieces(self.roots))
        self._keep_rows_together()
        self._by_node: dict[ast.AST, Piece] = {piece.node: piece for piece in self.pieces}
        self._near: dict[Line, list[Piece]] = {line: [] for line in self.lines}
        self._naming: dict[str, list[Piece]] = {}
        for piece in self.pieces:
            for line in piece.rivals if piece.states else ():
                self._near[line].append(piece)
            for named in piece.words if piece.states else ():
                self._naming.setdefault(named, []).append(piece)

    def near(self, line: Line) -> list[Piece]:
        """The rules and data that may be meant for the sentence."""
        return self._near[line]

    def own(self, line: Line) -> list[Piece]:
        return [piece for piece in self._near[line] if piece.line is line]

    def naming(self, named: str) -> list[Piece]:
        return self._naming.get(named, [])

    def piece_of(self, node: ast.AST) -> Piece | None:
        outward = (node, *self.program.syntax.ancestors(node))
        return next((self._by_node[one] for one in outward if one in self._by_node), None)

    def piece_at(self, span: Span) -> Piece | None:
        node = self.program.syntax.expression_at(span)
        return self.piece_of(node) if node else None

    def introduces(self, line: Line) -> bool:
        """Whether the sentence lists nearly all the things of one kind."""
        things = self._things[line]
        is_a_list = (
            len(self.names(things)) > 4
            and line.words.count(",") > 2
            and not line.sentence.listed
            and not line.stated[1:]
        )
        return (
            any(len(roster & things) > 0.75 * len(roster) for roster in self._rosters)
            or is_a_list
            or (len(things) > 2 and any(map(line.counts_a_list, line.stated)))
        )

    def things(self, line: Line) -> frozenset[str]:
        return self._things[line]

    def names(self, stems: Iterable[str]) -> set[str]:
        """The program's names for the things among these stems: "swim" and "test" may be one."""
        return {self.program.things[named] for named in stems if named in self.program.things}

    @cached_property
    def placed_share(self) -> float:
        """Of the pieces that name something, how many have a sentence that names all that they do."""
        naming = [piece for piece in self.pieces if piece.things and piece.states]
        return sum(piece.fits for piece in naming) / len(naming) if naming else 1.0

    def _place(self, piece: Piece) -> None:
        if piece.part is Part.ROSTER and len(self.names(piece.things)) > 2:
            self._rosters.append(piece.things)
        piece.rivals = self.best_lines(piece, piece.numbers)
        self._settle(piece)

    def _keep_rows_together(self) -> None:
        """The items of one list or dict come from one sentence, if it will do for nearly all of them."""
        groups: dict[ast.AST | None, list[Piece]] = {}
        for piece in self.pieces:
            if piece.part is Part.DATA and piece.things:
                groups.setdefault(self.program.syntax.parent(piece.node), []).append(piece)
        for holder, group in groups.items():
            if isinstance(holder, ast.Dict | ast.List | ast.Tuple | ast.Set) and len(group) > 2:
                votes = Counter(line for piece in group for line in piece.rivals if piece.things <= line.named)
                line, times = votes.most_common(1)[0] if votes else (None, 0)
                for piece in group if line and times >= 0.75 * len(group) else ():
                    if (
                        line
                        and piece.things <= line.named
                        and (piece.numbers <= line.values or len(line.stated) >= len(group))
                    ):
                        piece.rivals = [line]
                        self._settle(piece)

    def _settle(self, piece: Piece) -> None:
        if piece.rivals:
            piece.line = line = piece.rivals[0]
            piece.fits = bool(piece.things) and self.names(piece.things) <= self.names(line.named | line.carried)

    def best_lines(self, piece: Piece, numbers: frozenset[Number]) -> list[Line]:
        """The sentences that the piece would be nearest to if these were its numbers, the best first."""
        shares: dict[str | Number, float] = dict.fromkeys(sorted(piece.around), CONTEXT_WEIGHT)
        shares |= dict.fromkeys((*sorted(piece.words), *sorted(numbers)), 1.0)
        known = sorted((one for one in shares if one in self._with), key=lambda one: len(self._with[one]))
        totals: dict[Line, float] = {}
        for feature in known:
            lines = self._with[feature]
            if len(lines) > MOST_CANDIDATES and totals:
                lines = [line for line in totals if feature in line.named or feature in line.values]
            for line in lines[:MOST_CANDIDATES]:
                totals[line] = totals.get(line, 0) + shares[feature] * self._weight(feature)
        for line in totals:
            carried = sorted((piece.things & line.carried) - line.named)
            totals[line] += CONTEXT_WEIGHT * sum(map(self._weight, carried))
        for line in totals if piece.part is Part.RULE and piece.things else ():
            totals[line] *= INTRODUCTION if self.introduces(line) and len(piece.things) < len(self._things[line]) else 1
        for line in totals if piece.part is Part.RULE else ():
            if line.speaker in self.program.things:
                totals[line] *= 1 + SPEAKER_WEIGHT if line.speaker == self._first_thing(piece) else 1 - SPEAKER_WEIGHT
        fitting = {line: total * (1 - RECALL_WEIGHT * self._unnamed(piece, line)) for line, total in totals.items()}
        most, best = max(totals.values(), default=0), max(fitting.values(), default=0)
        near = [line for line in totals if totals[line] >= NEARLY * most or fitting[line] >= NEARLY * best]
        return sorted(near, key=lambda line: (-round(fitting[line], 6), line.index))

    def _first_thing(self, piece: Piece) -> str | None:
        """The first thing in the code that is not a predicate."""
        program = self.program
        names = (part for part in program.parts(piece.key or piece.node) if isinstance(part, ast.Name | ast.Constant))
        values = (part for part in names if getattr(program.syntax.parent(part), "func", None) is not part)
        return next((named for part in values for named in sorted(program.words(part) & piece.things)), None)

    def _weight(self, feature: str | Number) -> float:
        rarity = math.log(2 + len(self.lines) / len(self._with[feature]))
        if isinstance(feature, str):
            return rarity * (1 if feature in self.program.things else 0.6)
        return rarity * (0.3 if feature in (0, 1) else 0.7 if feature < 10 else 1)

    def _unnamed(self, piece: Piece, line: Line) -> float:
        """The share of the sentence's things and numbers that the piece lacks."""
        missed = sum(piece.numbers.isdisjoint(line.values_of(number)) for number in line.stated)
        things = self._things[line]
        return (len(things - piece.words) + missed / 2) / max(1, len(things) + len(line.stated) / 2)
