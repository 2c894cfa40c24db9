"""Turns whatever a person typed or pasted into sentences, a question and options."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from string import ascii_uppercase

from prefrag_engine.problem.asking import asks, question_indices
from prefrag_engine.problem.blocks import Kind, Layout, undecorated
from prefrag_engine.problem.labels import Part
from prefrag_engine.problem.language import is_english
from prefrag_engine.problem.model import Option, Problem, Sentence, Sidecar
from prefrag_engine.problem.options import find_options, without_letter
from prefrag_engine.problem.passage import Passage, blanked
from prefrag_engine.problem.record import Record, RecordError, looks_like_record, read_record
from prefrag_engine.problem.sentences import Splitter
from prefrag_engine.problem.stated_answer import find_answer, plain_answer
from prefrag_engine.source import Source, Span

LONGEST_SENTENCE = 150  # words


@dataclass(frozen=True)
class _Piece:
    passage: Passage
    part: Part | None = None
    listed: bool = False
    cells: tuple[tuple[str, str], ...] = ()

    @property
    def text(self) -> str:
        if self.cells:
            return ", ".join(f"{heading}: {cell}" if heading else cell for heading, cell in self.cells if cell)
        return self.passage.words


def parse_problem(source: Source) -> Sidecar:
    """Never raises: what cannot be read gives a problem with a `doubt`."""
    try:
        return parse_or_refuse(source)
    except RecordError as error:
        nothing = Source(blanked(source.text, [(0, len(source.text))]), source.path)
        return Sidecar(Problem(nothing, (), doubt=str(error)))


def parse_or_refuse(source: Source) -> Sidecar:
    """Raises RecordError for JSON that holds no problem."""
    if looks_like_record(source.text) or (source.path and source.path.suffix.lower() == ".json"):
        return _parse_record(source, read_record(source.text))
    reader = _Reader(source.text)
    reader.read(Passage.of(source.text))
    return reader.sidecar(source)


def _parse_record(source: Source, record: Record) -> Sidecar:
    reader = _Reader(" ".join(passage.text for passage in record.context + record.question))
    reader.answer = record.answer
    for passage in record.context:
        reader.read(passage, Part.RULES if len(record.context) > 1 else Part.CONTEXT)
    for passage in record.question:
        reader.read(passage, Part.QUESTION)
    if len(record.options) == 1:
        reader.read(record.options[0], Part.OPTIONS)
    elif record.options:
        lettered = zip(ascii_uppercase, record.options, strict=False)
        reader.options = [(letter, without_letter(option, letter)) for letter, option in lettered]
    kept = sorted(passage.span for passage in record.context + record.question + record.options)
    starts, ends = [0, *(span.end for span in kept)], [*(span.start for span in kept), len(source.text)]
    reader.hidden += zip(starts, ends, strict=True)
    return reader.sidecar(source)


class _Reader:
    """Collects the pieces of one problem from one or more passages."""

    def __init__(self, whole_text: str) -> None:
        self.splitter = Splitter(whole_text)
        self.pieces: list[_Piece] = []
        self.titles: list[_Piece] = []
        self.options: list[tuple[str, Passage]] = []
        self.answer: Passage | None = None
        self.hidden: list[tuple[int, int]] = []
        self.doubt: str | None = None

    def read(self, passage: Passage, part: Part | None = None) -> None:
        stated = find_answer(passage)
        self.answer = self.answer or stated.value
        self.hidden += [(passage.offsets[start], passage.offsets[end]) for start, end in stated.hidden]
        passage = undecorated(passage).without(stated.hidden)
        if found := find_options(passage, labelled=part is Part.OPTIONS):
            self.options, self.doubt = list(found.options), self.doubt or found.doubt
            self._read_blocks(passage.cut(0, found.start), part)
            self._read_blocks(passage.cut(found.end), None)
        else:
            self._read_blocks(passage, part)

    def _read_blocks(self, passage: Passage, part: Part | None) -> None:
        layout = Layout(passage, part)
        self.doubt = self.doubt or layout.doubt
        for block in layout.blocks:
            if block.kind is Kind.TITLE:
                self.titles.append(_Piece(block.passage))
            elif block.kind is Kind.ROW:
                self.pieces.append(_Piece(block.passage, block.part, True, block.cells))
            elif block.part is Part.OPTIONS and self._expects_options(block.kind):
                letter = ascii_uppercase[len(self.options)]
                self.options.append((letter, without_letter(block.passage, letter)))
            else:
                listed = block.kind is Kind.ITEM or block.part is Part.RULES
                for sentence, follows_lead_in in self.splitter.split(block.passage):
                    listed = listed or bool(self.pieces and self.pieces[-1].text.endswith(":"))
                    self.pieces.append(_Piece(sentence, block.part, listed or follows_lead_in))

    def _expects_options(self, kind: Kind) -> bool:
        """A list under "Options:" before any question is one of the problem's facts."""
        asked = any(piece.part is Part.QUESTION or asks(piece.text) for piece in self.pieces[-5:])
        return asked and kind is Kind.ITEM and len(self.options) < len(ascii_uppercase)

    def _question(self) -> set[int]:
        labelled = {index for index, piece in enumerate(self.pieces) if piece.part is Part.QUESTION}
        texts = [piece.text for piece in self.pieces]
        labels_everything = 0 in labelled and (len(labelled) > 2 or len(labelled) == len(texts))
        if labelled and not labels_everything:
            unlabelled = (index for index, piece in enumerate(self.pieces) if piece.part is None)
            return labelled | {index for index in unlabelled if asks(texts[index])}
        return question_indices(texts, bool(self.options)) or (labelled if len(labelled) == 1 else set())

    def sidecar(self, original: Source) -> Sidecar:
        source = Source(blanked(original.text, self.hidden), original.path)

        def sentence(piece: _Piece) -> Sentence:
            span = piece.passage.span
            return Sentence(piece.text, source[span], span, piece.cells, piece.listed)

        self.pieces = [piece for piece in self.pieces if piece.text]
        asked = self._question()
        question = [replace(self.pieces[index], listed=False) for index in sorted(asked)]
        question = question or [title for title in self.titles if asks(title.text)][-1:]
        problem = Problem(
            source,
            tuple(sentence(piece) for index, piece in enumerate(self.pieces) if index not in asked),
            tuple(map(sentence, question)),
            tuple(Option(letter, sentence(_Piece(passage))) for letter, passage in self.options),
        )
        problem = replace(problem, doubt=_doubt_about(problem) or self.doubt)
        answer = plain_answer(self.answer.words, problem.options) if self.answer else None
        where: Span | None = self.answer.span if self.answer and answer else None
        return Sidecar(problem, answer, where)


def _doubt_about(problem: Problem) -> str | None:
    texts = [sentence.text for sentence in problem.sentences + problem.question]
    if not texts:
        return "it holds no sentences"
    if not is_english(" ".join(texts)):
        return "it does not seem to be in English"
    if any(len(text.split()) > LONGEST_SENTENCE for text in texts):
        return "it is not clear where its sentences end; put a full stop after each"
    if any(re.search("\ufffd|â€", text) for text in texts):
        return "some of its characters are garbled; save it again as UTF-8"
    if len(re.findall(r"(?im)^\W{0,6}context\W{0,3}:", problem.source.text)) > 1:
        return "it seems to hold more than one problem"
    return None
