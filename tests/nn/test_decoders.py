"""Search and teacher forcing are separate code in each decoder, and must agree."""

import itertools
import math
import re
import textwrap

import pytest
import torch

from mwpsolver.candidates.facts import Facts
from mwpsolver.evaluation.solutions import Guess, ranking_of
from mwpsolver.nn.decoders.base import collate_targets
from mwpsolver.nn.decoders.deductive import Deductions
from mwpsolver.nn.decoders.kinds import DECODERS
from mwpsolver.nn.decoders.tracking import _Tracked
from mwpsolver.nn.embeddings.words import LearnedEmbeddings
from mwpsolver.nn.text_input import TextInput, collate_texts
from mwpsolver.parts import Decoder, Encoder, TextBatch, parse_template
from mwpsolver.problems.problem import Problem
from mwpsolver.support.errors import DataError

TEMPLATES = [
    parse_template(text)
    for text in ("x=#0-#1", "x=(#0+#1)*(#2-#3)", "x=#0/(#1*(#2+12))", "x=#0*(1/3)+#4")
]
TEXTS = ["Take 9 and 2.", "Then 1, 2, 3 and 4 come along too.", "Only 5 here.", "Of 8, 7 or 6."]
SIZE = 16


def encoded(texts):
    problems = list(map(Problem.from_text, texts))
    embeddings = LearnedEmbeddings(SIZE, 1, 0.0)
    embeddings.build(embeddings.survey(problems))
    text = collate_texts(TextInput(embeddings, 0.0).featurize(problems))
    return torch.randn(*text.mask.shape, SIZE), text


def decoder_of(kind, templates=TEMPLATES):
    torch.manual_seed(0)
    return DECODERS[kind](templates, SIZE, 0.0).eval()


def fitted(kind, texts, templates):
    decoder, (states, text) = decoder_of(kind), encoded(texts)
    targets = collate_targets([decoder.target(it) if it else [] for it in templates])
    optimizer = torch.optim.Adam(decoder.parameters(), 0.01)
    for _ in range(80):
        optimizer.zero_grad()
        decoder.loss(states, text, targets).backward()
        optimizer.step()
    return decoder, states, text


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["sequence", "gts", "deductive"])  # `tracking` has a second loss
def test_a_beam_has_the_probability_that_the_loss_gives_it(kind):
    gold = [TEMPLATES[0], TEMPLATES[1], None, TEMPLATES[2]]
    decoder, states, text = fitted(kind, TEXTS, gold)
    beams = decoder.beams(states, text, 4)
    for row in (0, 1, 3):
        best, chance = beams[row][0]
        assert decoder.target(best) == decoder.target(gold[row])
        targets = [decoder.target(best) if at == row else [] for at in range(len(TEXTS))]
        steps = len(targets[row]) // (3 if kind == "deductive" else 1)
        loss = decoder.loss(states, text, collate_targets(targets)).item()
        # The deductive decoder adds the other orders of the same steps.
        assert chance == pytest.approx(math.exp(-loss * steps), rel=0.02 if row == 1 else 1e-4)


@pytest.mark.parametrize("kind", DECODERS)
def test_the_rest_of_a_batch_changes_no_beam(kind):
    decoder, (states, text) = decoder_of(kind), encoded(TEXTS)
    alone = encoded(TEXTS[:1])[1]
    (expected,) = decoder.beams(states[:1, : alone.mask.shape[1]], alone, 3)
    found = decoder.beams(states, text, 3)[0]
    assert [tree for tree, _ in found] == [tree for tree, _ in expected]
    assert [chance for _, chance in found] == pytest.approx([it for _, it in expected], rel=1e-4)


@pytest.mark.parametrize("kind", DECODERS)
def test_a_batch_without_targets_has_no_loss(kind):
    assert decoder_of(kind).loss(*encoded(TEXTS[:2]), collate_targets([[], []])) == 0


def test_a_wide_deductive_beam_holds_every_pair_with_every_operator():
    decoder = decoder_of("deductive", [parse_template("x=#0-#1"), parse_template("x=#0*#1")])
    found, without_numbers = decoder.beams(*encoded([TEXTS[0], "No numbers."]), 50)
    pairs = itertools.product("01", "-*", "01")
    texts = {f"x=#{a}{sign}#{b}" for a, sign, b in pairs} - {"x=#1*#0"}
    assert {tree for tree, _ in found} == set(map(parse_template, texts))
    assert without_numbers == []


def test_tracking_learns_which_of_many_constants_a_text_needs():
    templates = [parse_template(f"x=#0*{constant}-#1") for constant in range(2, 32)]
    decoder, (states, text) = decoder_of("tracking", templates), encoded(TEXTS[:2])
    gold = [templates[29], templates[17]]
    targets = collate_targets(list(map(decoder.target, gold)))
    optimizer = torch.optim.Adam(decoder.parameters(), 0.05)
    for _ in range(40):
        optimizer.zero_grad()
        decoder.loss(states, text, targets).backward()
        optimizer.step()
    assert [beam[0][0] for beam in decoder.beams(states, text, 2)] == gold
    assert decoder.target(parse_template("x=((#0*2-3)*4-5)*6")) is None  # it is offered four


def test_tracking_knows_each_result_and_what_is_unused():
    decoder = decoder_of("tracking", TEMPLATES[:1])
    states, text = encoded(["Al has 8 figs. Bo has 7 pens."])
    quantities, exists, summary, _ = decoder._read_text(states, text)
    after, _ = decoder._apply_step(quantities, exists, summary, torch.tensor([[1, 0, 0]]))
    tracked = _Tracked.unpacked(after)
    assert tracked.values.flatten().tolist() == [8, 7, -1]
    assert tracked.is_unused.flatten().tolist() == [0, 0, 1]
    assert torch.equal(tracked.roles[0, 2], tracked.roles[0, 1])
    assert torch.equal(tracked.earlier_roles[0, 2], tracked.roles[0, 0])


def test_deductions_share_a_repeated_part_and_isolate_the_unknown():
    square, equation = parse_template("x=(#0-#1)*(#0-#1)"), parse_template("x+#1=#0")
    deductions = Deductions([square, equation, *TEMPLATES])
    assert len(steps := deductions.write(square)) == 2
    assert deductions.read(steps) == square
    assert deductions.read(deductions.write(equation)) == TEMPLATES[0]
    assert parse_template("1/3") in deductions.constants
    for unwritable in ("x=#0+99", "x=#0^#1", "x=#0", "x+y=#0; x-y=#1"):
        assert deductions.write(parse_template(unwritable)) is None
    with pytest.raises(DataError, match="one unknown"):
        Deductions([parse_template("x+y=#0; x-y=#1")])


def test_the_examples_in_the_docstrings_of_encoder_and_decoder_work():
    names = {"nn": torch.nn, "Tensor": torch.Tensor, "TextInput": TextInput, "TextBatch": TextBatch}
    for base in (Encoder, Decoder):
        names[base.__name__] = base
        example = re.search(r"^ +class .*?(?=^ *To use it)", base.__doc__, re.DOTALL | re.MULTILINE)
        exec(textwrap.dedent(example[0]), names)
    problems, embeddings = list(map(Problem.from_text, TEXTS[:2])), LearnedEmbeddings(SIZE, 1, 0.0)
    embeddings.build(embeddings.survey(problems))
    encoder = names["GruEncoder"](TextInput(embeddings, 0.0), SIZE)
    decoder = names["ChoosingDecoder"](TEMPLATES, SIZE)
    text = collate_texts(encoder.featurize(problems))
    states, targets = encoder(text), collate_targets([decoder.target(TEMPLATES[0]), []])
    beam = decoder.beams(states, text, len(TEMPLATES))[0]
    loss = decoder.loss(states, text, targets).item()
    assert dict(beam)[TEMPLATES[0]] == pytest.approx(math.exp(-loss), rel=1e-4)
    # The other templates name slots that the first problem lacks.
    assert len(ranking_of(problems[0], [Guess(*pair) for pair in beam], Facts())) == 1
