"""The settings of `propose_rank` that `school` uses."""

import math
from unittest import mock

import pytest
import torch

import mwpsolver as package
from mwpsolver.evaluation.solutions import Guess
from mwpsolver.models.evidence import TextDoubts, _AnswerDoubts, collect_evidence
from mwpsolver.models.learner import from_checkpoint
from mwpsolver.parts import labelled_problem, parse_template
from mwpsolver.problems.problem import Problem

TRAIN = [
    labelled_problem(0, "Al has 9 figs and eats 2. How many now?", "9-2", 7),
    labelled_problem(1, "Bo has 8 pens and loses 3. How many now?", "8-3", 5),
    labelled_problem(2, "Cy has 8 pens. Di takes 5. How many has Cy?", "8-5", 3),
    labelled_problem(3, "Di gave 2 of her 6 caps away. How many now?", "6-2", 4),
    labelled_problem(4, "Ed has 4 dozen eggs. How many eggs?", "4*12", 48),
]
TWO_STEPS = labelled_problem(6, "Al has 9 figs, eats 2 and sells 3. How many now?", "9-2-3", 4)


def built(train=TRAIN, **settings):
    small = {"size": 8, "encoder_size": 4, "embeddings": {"size": 4}, "search": False}
    school = {"decoders": ["tracking", "sequence"], "link_rounds": 1, "doubts": True}
    model = package.create_model("propose_rank", neighbours=0, **small, **school, **settings)
    model.build_once(model.survey(train))
    return model


def evidence_for(text, equations, chances):
    """Return the certainties and the doubts of each equation, which two voters agree on."""
    pool = built().scorer.candidate_pool(Problem.from_text(text), [])
    templates = list(map(parse_template, equations))
    scored = zip(map(pool.solve, templates), chances, strict=True)
    beams = [list(map(Guess, templates, chances))]
    _, evidence = collect_evidence(pool, scored, beams, [], TextDoubts(0.5, 0.0))
    return [(row[3:5], _AnswerDoubts(*row[5:])) for row in evidence.tolist()]


def test_the_doubts_are_what_a_person_would_check():
    text = "17 children, aged 9, sit at 5 tables. How many sit at each?"
    (certainties, split), (_, negative) = evidence_for(text, ["x=#0/#2", "x=#2-#0-#1"], [0.9, 0.1])
    assert certainties == pytest.approx([-math.log(0.101)] * 2)
    assert split[:6] == (0, 1, 0, 0, 1, 0)
    assert negative[:6] == (1, 0, 0, 1, 0, 0)
    assert (negative.log_operations, negative.novelty) == (math.log(2), 0.5)


def test_a_time_before_noon_is_no_negative_answer():
    text = "A film ends at 1:15, after 105 minutes. At what time did it start?"
    [(_, doubts)] = evidence_for(text, ["x=#0-#1"], [1.0])
    assert not doubts.is_negative


def test_a_rare_template_is_kept_only_for_a_new_symbol():
    assert built(rarest_template=2).tables["templates"] == ["x=#0-#1", "x=#0*12"]
    assert "x=#1-#0" in built().tables["templates"]


def test_a_constant_that_systems_share_stays_known_to_the_tracking_decoder():
    text = "30 boxes are singles or dozens, with 74 eggs. How many are singles?"
    system = labelled_problem(7, text, "a+b=30; a+12*b=74; a", 26)
    model = built(train=[system, system, *TRAIN], rarest_template=2)
    assert model.decoders[0].target(parse_template("x=#0*12"))


def test_the_scorer_learns_from_every_batch_that_has_only_an_answer():
    model = built(scorer_batches=0.0, abstain=True)
    only_answer = labelled_problem(5, "Jo has 7 figs and eats 1. How many now?", None, 6)
    for problems, calls in ((TRAIN, 0), ([*TRAIN, only_answer], 1)):
        with mock.patch.object(model, "_scorer_loss", wraps=model._scorer_loss) as scorer_loss:
            assert model.loss(model.collate(model.featurize(problems))).isfinite()
        assert scorer_loss.call_count == calls


def test_a_huge_number_is_solved_by_a_decoder_that_knows_lcm():
    bells = labelled_problem(5, "Bells ring every 4 and 6 hours. When together?", "lcm(4, 6)", 12)
    model = built(train=[*TRAIN, bells, TWO_STEPS]).eval()
    huge = Problem.from_text(f"Share {10**20} atoms among 5 labs and 7 teams. How many each?")
    with torch.no_grad():
        assert model.rank(model.infer_batch([huge]))[0]


def test_a_checkpoint_keeps_the_scores():
    model = built(abstain=False)
    model.loss(model.collate(model.featurize(TRAIN)))  # the novelty observes it
    model.eval().after_training(TRAIN)
    with torch.no_grad():
        before, after = (
            one.rank(one.infer_batch(TRAIN))
            for one in (model, from_checkpoint(model.to_checkpoint()))
        )
    assert before == after
    assert all(before)


def test_a_child_starts_from_the_calibration_of_a_parent_with_the_same_evidence():
    parent, child, other = built(), built(), built(scorer_share=0.1)
    parent.loss(parent.collate(parent.featurize(TRAIN)))
    parent.eval().after_training(TRAIN)
    for model in (child, other):
        model.inherit_from(parent)
    assert torch.equal(child.calibration.prior, parent.calibration.weights)
    assert torch.equal(child.novelty.mean, parent.novelty.mean)
    assert not child.is_calibrated
    assert other.calibration.prior[0] == 0.1
