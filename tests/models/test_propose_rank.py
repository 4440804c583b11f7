import pytest
import torch

import mwpsolver as package
from mwpsolver.equations.parser import parse
from mwpsolver.models.propose_rank.neighbours import Neighbours
from mwpsolver.nn.calibration import Calibration
from mwpsolver.nn.encoders.text import _question_cues
from mwpsolver.parts import labelled_problem
from mwpsolver.problems.answers import Answer
from mwpsolver.problems.problem import Problem
from tests.helpers import SMALL, STARTER, metrics, module, predictions, run_train, write_jsonl

SYSTEMS = [
    {
        "text": f"Two numbers have a sum of {total} and a difference of {gap}. Find them.",
        "equation": f"m+n={total}; m-n={gap}",
    }
    for total, gap in zip(range(40, 100, 3), range(4, 24), strict=True)
]


@pytest.mark.parametrize("alone", ["model.beam=0", "model.neighbours=0"])
def test_neighbours_and_generator_each_propose_systems(alone):
    data = "data=file", f"data.path={write_jsonl('systems.jsonl', SYSTEMS)}"
    learning = "trainer.max_epochs=60", "model.optimization.learning_rate=0.02", "model.dropout=0"
    run = run_train("run", *SMALL["propose_rank"], *data, *learning, "model.search=false", alone)
    text = "Two numbers have a sum of 140 and a difference of 16. Find them."
    assert sorted(package.load(run).solve(text).answer) == [62, 78]


def test_it_learns_from_answers_alone_through_the_search():
    rows = [
        {"text": f"Al has {a} figs and {verb} {b}. How many now?", "answer": a + sign * b}
        for a, b in zip(range(30, 50), range(3, 23), strict=True)
        for verb, sign in (("eats", -1), ("finds", 1))
    ]
    data = "data=file", f"data.path={write_jsonl('answers.jsonl', rows)}"
    learning = "trainer.max_epochs=40", "model.optimization.learning_rate=0.02", "model.dropout=0"
    run = run_train("run", *SMALL["propose_rank"], *data, *learning, "embeddings.word_dropout=0")
    assert metrics(run)["test"]["answer_accuracy"] == 1
    module("train", "model=propose_rank", "model.search=false", *data).refused("nothing proposes")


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
    answered, unanswered = model.options([train[0], train[-1]])
    assert (answered[0].answer, unanswered) == ((9,), [])


def test_a_problem_gets_the_same_ranking_alone_and_in_a_batch(propose_rank_run):
    solver, texts = package.load(propose_rank_run), [it["text"] for it in STARTER[100:112]]
    for together in solver.solve_many(texts):
        alone = solver.solve(together.text)
        assert (alone.answer, alone.score) == (together.answer, pytest.approx(together.score, 1e-3))


def test_only_a_validation_part_calibrates(propose_rank_run, on_small):
    assert package.load(propose_rank_run).is_calibrated
    without = run_train("run", *SMALL["propose_rank"], *on_small, "data.valid_fraction=0")
    assert not package.load(without).is_calibrated


def test_the_confident_half_is_that_of_the_highest_scores(propose_rank_run):
    best = sorted(predictions(propose_rank_run), key=lambda row: row["score"])[6:]
    assert metrics(propose_rank_run)["test"]["confident_half"] == {
        "n": 6,
        "answer_accuracy": sum(row["correct"] for row in best) / 6,
    }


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
