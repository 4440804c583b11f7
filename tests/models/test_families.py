import csv
import random

import pytest
import torch

import mwpsolver as package
from mwpsolver.candidates.features import roles_in
from mwpsolver.corpora.model_written import Starter
from mwpsolver.equations.parser import parse
from mwpsolver.equations.printer import to_text
from mwpsolver.problems.answers import parse_answer
from mwpsolver.problems.problem import Problem
from tests.helpers import (
    SMALL,
    STARTER,
    checkpoint,
    metrics,
    module,
    predictions,
    run_train,
    same_weights,
    write_jsonl,
)


def built(name, train, **settings):
    model = package.create_model(name, **settings)
    model.build_once(model.survey(train))
    model.before_training(train)
    return model


def ranker(encoder="n_ary", **settings):
    sizes = {"text_size": 8, "encoder_size": 8, "dropout": 0, "input_dropout": 0}
    parts = {"embeddings": {"size": 8, "word_dropout": 0}, "candidates": {"asymmetric": True}}
    return built("nt_lstm", Starter().problems, encoder=encoder, **sizes | parts | settings)


def candidates(example):
    return example.group.candidates


def has_right(example):
    return any(candidate.right for candidate in candidates(example))


def scores(guesses):
    return {guess.template: guess.score for guess in guesses}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("encoder", "symmetric"), [("child_sum", True), ("n_ary", False), ("sequence", False)]
)
def test_swapping_children(encoder, symmetric):
    found = scores(
        ranker(encoder, context=False).guess([Problem.from_text("Al has 9 and eats 2.")])[0]
    )
    first, second = (found[parse(it, template=True)] for it in ("#0-#1", "#1-#0"))
    assert (abs(first - second) < 1e-7) == symmetric


@pytest.mark.slow
@pytest.mark.parametrize("encoder", ["n_ary", "sequence"])
def test_scores_do_not_depend_on_the_batch(encoder):
    model, problems = ranker(encoder), [*Starter().problems[:9], Problem.from_text("No numbers.")]
    for problem, together in zip(problems, model.guess(problems), strict=True):
        assert scores(together) == pytest.approx(scores(model.guess([problem])[0]), abs=1e-5)
    assert model.guess(problems[-1:]) == [[]]


@pytest.mark.slow
@pytest.mark.parametrize("loss", ["pointwise", "balanced", "listwise"])
def test_losses_equal_their_definitions(loss):
    model = ranker(loss=loss)
    examples = [it for it in model.featurize(Starter().problems[:9]) if has_right(it)]
    batch = model.collate(examples)
    sizes = [len(candidates(it)) for it in examples]
    pairs = list(zip(model(batch).split(sizes), batch.candidates.right.split(sizes), strict=True))
    losses = [(-torch.where(right, it, -it).sigmoid().log(), right) for it, right in pairs]
    expected = {
        "pointwise": torch.cat([it for it, _ in losses]),
        "balanced": torch.stack(
            [(it[right].mean() + it[~right].mean()) / 2 for it, right in losses]
        ),
        "listwise": torch.stack([-it.softmax(0)[right].sum().log() for it, right in pairs]),
    }
    torch.testing.assert_close(model.loss(batch), expected[loss].mean())


@pytest.mark.slow
def test_the_batch_size_counts_candidates():
    model = ranker()
    examples = model.featurize(Starter().problems)
    batches = model.plan(examples, random.Random(0))
    drawn = [example for batch in batches for example in batch]
    assert sum(len(candidates(it)) for it in drawn) / len(batches) == pytest.approx(
        model.batch_size, rel=0.05
    )
    assert len(drawn) == sum(has_right(it) for it in examples)
    assert all(has_right(it) and len(candidates(it)) <= 16 for it in drawn)


@pytest.mark.slow
def test_groups_spread_every_candidate_over_the_epoch():
    model = ranker(loss="pointwise", group_size=3, candidates_per_problem=200)
    examples = list(filter(has_right, model.featurize(Starter().problems[:100])))
    drawn = [example for batch in model.plan(examples, random.Random(0)) for example in batch]
    ours, every = (
        sorted(id(one) for example in part for one in candidates(example))
        for part in (drawn, examples)
    )
    assert ours == every
    assert len(drawn) > 1.5 * len(examples)


@pytest.mark.slow
def test_only_a_labelled_problem_gets_its_gold_equation():
    text, equation = "3 boxes hold 5 packs of 7 pens", parse("x=7*5*3")
    problem = Problem.from_text(text, "", parse_answer(105), equation)
    model = ranker(train_on_gold=True, candidates={"chain_products": False})
    labelled, bare = model.featurize([problem, problem.without_labels()])
    assert [to_text(one.template) for one in candidates(labelled) if one.right] == ["#0*#1*#2"]
    assert all(one.answer != (105,) for one in candidates(bare))


@pytest.mark.slow
def test_a_ranker_trains_on_variants_and_is_tested_on_none():
    model, train = ranker(augment=0.5), Starter().problems[:100]
    examples = model.featurize_for_training(train)
    drawn = [example for batch in model.plan(examples, random.Random(0)) for example in batch]
    assert len(drawn) == sum(map(has_right, examples)) + 50
    assert not any(example.variants for example in model.featurize(train))


@pytest.mark.parametrize(
    ("first", "second", "are_alike"),
    [
        ("#0-#1-#2", "#0-(#1+#2)", True),
        ("#0/#1/#2", "#0/(#1*#2)", True),
        ("#0*#1/#2", "#0/(#2/#1)", True),
        ("#0-#1", "#1-#0", False),
        ("#0/#1", "#1/#0", False),
        ("#0+#1", "#0*#1", False),
        ("(#0+#1)*#2", "#0+#1*#2", False),
    ],
)
def test_the_roles_of_numbers_follow_the_meaning(first, second, are_alike):
    ours, theirs = (roles_in(parse(text, template=True)) for text in (first, second))
    assert (ours == theirs) == are_alike


@pytest.mark.slow
def test_a_users_facts_are_told_apart():
    facts = ["14: fortnight", "8: spider"]
    train = [Problem.from_text(text) for text in ("3 fortnights", "a spider and 2 more")]
    model = built("nt_lstm", train, candidates={"facts": facts})
    pools = [example.pool for example in model.featurize(train)]
    assert [model.scorer.table.names[pool.operand_symbols[-1]] for pool in pools] == ["14", "8"]
    assert [pool.operand_tokens[-1] for pool in pools] == [1, 1]


@pytest.mark.slow
def test_rankers_learn_from_answers_alone_and_template_models_say_why_not():
    write_jsonl(
        "answers.jsonl", [{"text": it["text"], "answer": it["answer"]} for it in STARTER[:60]]
    )
    data = "data=file", "data.path=answers.jsonl"
    run_train("answers", *SMALL["nt_lstm"], *data)
    run_train(
        "equations",
        *SMALL["nt_lstm"],
        "data=file",
        f"data.path={write_jsonl('both.jsonl', STARTER[:60])}",
    )
    assert same_weights("answers", "equations")
    assert metrics("answers")["test"]["equation_accuracy"] is None
    module("train", "model=jaccard", *data).refused("learns from equations", "nt_lstm")


@pytest.mark.slow
@pytest.mark.parametrize("bigrams", [False, True])
def test_jaccard_equals_set_arithmetic(bigrams):
    train, test = Starter().problems[:40], Starter().problems[40:45]
    model = built("jaccard_plain", train, bigrams=bigrams)
    ours, theirs = ([set(model._terms(it)) for it in part] for part in (test, train))
    expected = torch.tensor([[len(a & b) / len(a | b) for b in theirs] for a in ours])
    assert [row.tolist() for row in model.similarities(test)] == expected.tolist()
    assert any(" " in term for term in ours[0]) == bigrams


@pytest.mark.parametrize(("same_count", "neighbour"), [(False, 0), (True, 1)])
def test_preferring_as_many_numbers(same_count, neighbour):
    train = [
        Problem.from_text(it, equation=parse("x=1+2"))
        for it in ("Add 1 and 2 and 3 now", "Sum 1, 2")
    ]
    model = built("jaccard_plain", train, same_count=same_count)
    assert (
        model.guess([Problem.from_text("Add 4 and 5 now")])[0][0].neighbour == train[neighbour].text
    )


@pytest.mark.slow
def test_the_identifier_is_saved_and_hides_irrelevant_numbers():
    rng = random.Random(0)
    rows = []
    for _ in range(150):
        age, had, ate = rng.sample(range(3, 90), 3)
        aside = rng.choice([f"Ana is {age} years old. ", ""])
        rows.append(
            {"text": f"{aside}She has {had} figs and gets {ate}.", "equation": f"x={had}+{ate}"}
        )
    data = "data=file", f"data.path={write_jsonl('figs.jsonl', rows)}", "data.keep_twins=false"
    run = run_train("run", "model=jaccard", "identifier=lstm", "identifier.epochs=8", *data)
    assert metrics(run)["identifier_accuracy"] == [1]
    assert checkpoint(run)["tables"]["templates"] == ["x=#0+#1"]
    assert package.load(run).solve(
        "Ana is 7 years old. She has 20 figs and gets 3. How many?"
    ).answer == (23,)


@pytest.mark.slow
def test_the_hybrid_retrieves_above_its_threshold_and_can_reuse_a_generator(on_small):
    fixed = predictions(run_train("fixed", *SMALL["hybrid"], *on_small, "model.threshold=0.12"))
    near = predictions(run_train("near", "model=jaccard", *on_small))
    retrieved = [it["neighbour"] is not None for it in fixed]
    assert retrieved == [it["score"] > 0.12 for it in near]
    assert set(retrieved) == {False, True}
    run_train("generator", *SMALL["lstm_seq2seq"], *on_small)
    run_train("reused", *SMALL["hybrid"], *on_small, "init_from=generator", "trainer.max_epochs=0")
    run_train("whole", *SMALL["hybrid"], *on_small)
    assert same_weights("reused", "whole")
    assert (
        metrics("whole")["valid"]["answer_accuracy"]
        >= metrics("generator")["valid"]["answer_accuracy"]
    )


@pytest.mark.slow
@pytest.mark.parametrize("experiment", ["lstm_seq2seq", "cnn_seq2seq"])
def test_the_papers_recipe_trains(experiment, on_small):
    run = run_train(
        "run",
        f"experiment={experiment}",
        *on_small,
        "model.size=16",
        "embeddings.size=16",
        "trainer.max_epochs=4",
    )
    assert metrics(run)["settings"]["model"]["optimization"]["algorithm"] == "sgd"
    with next(run.glob("logs/*/metrics.csv")).open() as log:
        losses = [float(it["train/loss"]) for it in csv.DictReader(log) if it["train/loss"]]
    assert len(losses) == 4
    assert losses[-1] < losses[0]
