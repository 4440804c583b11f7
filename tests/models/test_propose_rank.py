import random
from unittest import mock

import pytest
import torch
from torch.distributed.utils import _recursive_to

import mwpsolver as package
from mwpsolver.corpora.model_written import Starter
from mwpsolver.equations.parser import parse
from mwpsolver.models.retrievers import Neighbours
from mwpsolver.nn.calibration import Calibration
from mwpsolver.nn.text_input import _question_cues
from mwpsolver.parts import labelled_problem
from mwpsolver.problems.answers import Answer
from mwpsolver.problems.augmentation import variants_of
from mwpsolver.problems.problem import Problem
from tests.helpers import (
    SMALL,
    STARTER,
    checkpoint,
    metrics,
    module,
    predictions,
    run_train,
    write_jsonl,
)

SYSTEMS = [
    {
        "text": f"Two numbers have a sum of {total} and a difference of {gap}. Find them.",
        "equation": f"m+n={total}; m-n={gap}",
    }
    for total, gap in zip(range(40, 100, 3), range(4, 24), strict=True)
]


@pytest.mark.slow
@pytest.mark.parametrize("alone", ["model.beam=0", "model.neighbours=0"])
def test_neighbours_and_generator_each_propose_systems(alone):
    data = (
        "data=file",
        f"data.path={write_jsonl('systems.jsonl', SYSTEMS)}",
        "data.keep_twins=false",
    )
    learning = "trainer.max_epochs=60", "model.optimization.learning_rate=0.02", "model.dropout=0"
    run = run_train("run", *SMALL["propose_rank"], *data, *learning, "model.search=false", alone)
    text = "Two numbers have a sum of 140 and a difference of 16. Find them."
    assert sorted(package.load(run).solve(text).answer) == [62, 78]


@pytest.mark.slow
def test_it_learns_from_answers_alone_through_the_search():
    rows = [
        {"text": f"Al has {a} figs and {verb} {b}. How many now?", "answer": a + sign * b}
        for a, b in zip(range(30, 50), range(3, 23), strict=True)
        for verb, sign in (("eats", -1), ("finds", 1))
    ]
    data = "data=file", f"data.path={write_jsonl('answers.jsonl', rows)}", "data.keep_twins=false"
    learning = "trainer.max_epochs=40", "model.optimization.learning_rate=0.02", "model.dropout=0"
    run = run_train("run", *SMALL["propose_rank"], *data, *learning, "embeddings.word_dropout=0")
    assert metrics(run)["test"]["answer_accuracy"] == 1
    module("train", "model=propose_rank", "model.search=false", *data).refused("nothing proposes")


@pytest.mark.slow
def test_it_learns_to_give_no_answer():
    facts = [f"Al has {a} figs and eats {a - 9}." for a in range(20, 50)]
    train = [labelled_problem(0, f"{it} How many now?", None, 9) for it in facts]
    train += [Problem.from_text(f"{it} What colour is the sky?", "", Answer(())) for it in facts]
    settings = {"size": 16, "encoder_size": 8, "dropout": 0, "embeddings": {"size": 8}}
    model = package.create_model("propose_rank", abstain=True, **settings)
    model.build_once(model.survey(train))
    optimizer, batch = (
        torch.optim.Adam(model.parameters(), 0.03),
        model.collate(model.featurize(train)),
    )
    for _ in range(30):
        optimizer.zero_grad()
        model.loss(batch).backward()
        optimizer.step()
    answered, unanswered = model.rank_answers([train[0], train[-1]])
    assert (answered[0].answer, unanswered) == ((9,), [])


@pytest.mark.slow
def test_a_problem_gets_the_same_ranking_alone_and_in_a_batch(propose_rank_run):
    solver, texts = package.load(propose_rank_run), [it["text"] for it in STARTER[100:112]]
    for together in solver.solve_many(texts):
        alone = solver.solve(together.text)
        assert (alone.answer, alone.score) == (together.answer, pytest.approx(together.score, 1e-3))


@pytest.mark.slow
def test_only_a_validation_part_calibrates(propose_rank_run, on_small):
    assert package.load(propose_rank_run).is_calibrated
    without = run_train("run", *SMALL["propose_rank"], *on_small, "data.valid_fraction=0")
    assert not package.load(without).is_calibrated


@pytest.mark.slow
def test_the_confident_half_is_that_of_the_highest_scores(propose_rank_run):
    best = sorted(predictions(propose_rank_run), key=lambda row: row["score"])[6:]
    assert metrics(propose_rank_run)["test"]["confident_half"] == {
        "n": 6,
        "answer_accuracy": sum(row["correct"] for row in best) / 6,
    }


@pytest.mark.slow
def test_calibration_recovers_the_weights_that_made_the_data():
    torch.manual_seed(0)
    truth, fitted = Calibration([2.0, -1.0, 0.5]), Calibration([0.0, 0.0, 0.0])
    evidence = [torch.randn(count % 4, 2).double() for count in range(4000)]
    right = []
    for chances in map(truth, evidence):
        drawn = torch.multinomial(torch.cat([chances, 1 - chances.sum()[None]]), 1)
        right.append(torch.arange(len(chances)) == drawn)
    fitted.fit(evidence, right)
    torch.testing.assert_close(fitted.weights, truth.weights, atol=0.15, rtol=0)


def test_cues_mark_the_question_and_the_words_that_it_shares():
    problem = Problem.from_text("Al has 3 figs. How many fig trees?")
    assert _question_cues(problem).tolist() == [0, 0, 0, 1, 0, 2, 2, 3, 2, 2]


def test_a_neighbour_keeps_the_numbers_that_it_was_trained_with():
    source = Problem.from_text("On day 4 Ana had 9 figs and ate 2", equation=parse("x=9-2"))
    source = source.keeping({1, 2})
    neighbours = Neighbours({"templates": ["x=#0-#1"]}, True, 1, 1)
    neighbours.remember([source])
    problem = Problem.from_text("Bo had 8 figs and ate 3")
    assert problem.solution_of(neighbours([problem])[0][0].template) == (5,)


ALL_DECODERS = "model.decoders=[sequence,gts,deductive]", "model.search=false"


@pytest.mark.slow
def test_every_decoder_proposes_and_has_its_own_weight(on_small):
    more = "model.near_misses=3", "model.augment=1", "trainer.precision=bf16-mixed"
    run = run_train("run", *SMALL["propose_rank"], *on_small, *ALL_DECODERS, *more)
    weights = checkpoint(run)["state_dict"]
    assert {"decoder", "gts", "deductive"} <= {name.partition(".")[0] for name in weights}
    assert len(set(weights["calibration._extra_state"]["weights"][1:4].tolist())) == 3
    assert package.load(run).solve("Ana has 9 figs and eats 2. How many remain?").answer


@pytest.mark.slow
def test_a_decoder_that_stood_alone_goes_on_as_a_proposer(on_small):
    alone = "model=deductive", "model.size=16", "trainer.max_epochs=1", "data.valid_fraction=0.1"
    run_train("alone", *alone, *on_small)
    start = "init_from=alone", "model.decoders=[deductive]", "trainer.max_epochs=0"
    done = module("train", *SMALL["propose_rank"], *on_small, *start, "output_dir=run").ok()
    assert "100% of deductive" in done.err


@pytest.mark.slow
@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"decoders": ["gts", "gts"]}, "each once"),
        ({"decoders": "gts"}, "must list"),
        ({"decoders": ["tree"]}, "must list"),
        ({"search": False, "neighbours": 0, "training_beam": 0}, "no wrong candidate"),
    ],
)
def test_settings_that_cannot_work(settings, cause):
    with pytest.raises(package.MwpError, match=cause):
        package.create_model("propose_rank", **settings)


@pytest.mark.slow
def test_an_epoch_draws_variants_but_a_few_never_stand_in_for_many(caplog):
    plain = "Bo has 9 figs. Cy has 2 figs. How many figs do they have?"
    editable = [labelled_problem(0, plain, "x=9+2", 11)] * 10
    others = [labelled_problem(1, "小红有8支笔，又买了3支，一共有几支？", "x=8+3", 11)] * 9

    def epoch(train):
        model = package.create_model("propose_rank", augment=1.0, size=8, encoder_size=8)
        model.build_once(model.survey(train))
        model.before_training(train)
        return sum(map(len, model.plan(model.featurize_for_training(train), random.Random(0))))

    assert epoch(editable) == 20
    assert "adds less" not in caplog.text
    assert epoch(editable[:1] + others) == 10 + 2 * len(variants_of(editable[0]))
    assert "adds less" in caplog.text


def test_under_ddp_every_weight_has_a_gradient():
    train = [labelled_problem(0, "Add 1 and 2.", "x=1+2", 3)]  # one step needs no rationalizer
    model = package.create_model("deductive", size=8)
    model.build_once(model.survey(train))
    model.trainer, model.log = mock.Mock(world_size=2), mock.Mock()
    model.training_step(model.collate(model.featurize(train))).backward()
    assert all(weight.grad is not None for weight in model.parameters())


@pytest.mark.slow
def test_a_batch_that_ddp_has_copied_has_the_same_candidates_and_loss():
    train = Starter().problems[:6]
    model = package.create_model("propose_rank", size=8, encoder_size=8, candidates={"limit": 10})
    model.build_once(model.survey(train))
    model.before_training(train)
    batch, scored = model.collate(model.featurize(train)), []
    (copy,) = _recursive_to(batch, torch.device("cpu"), False)  # as DDP does on a GPU
    assert copy.examples[0].fixed.candidates[0] is not batch.examples[0].fixed.candidates[0]
    model.scorer.register_forward_hook(lambda _, inputs, logits: scored.append(len(logits)))
    assert model.eval().loss(copy) == model.loss(batch)
    assert scored[0] == scored[1]
