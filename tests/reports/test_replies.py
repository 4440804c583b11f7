"""Reading the answer out of a language model's reply."""

import pytest

from mwpsolver.problems.answers import parse_answer
from mwpsolver.reports.loading.replies import is_right, read_reply
from mwpsolver.support.errors import ProblemError
from tests.helpers import CASES, read_jsonl

GOLD = {1: 18, 2: 3, 4: 540, 5: 20, 6: 64, 7: 260, 8: 160, 9: 45, 10: 460, 15: 60, 141: 20}


def marked_right(reply, gold, question=""):
    answer = parse_answer(gold)
    try:
        return is_right(read_reply(reply, question, len(answer.labels)), answer)
    except ProblemError:
        return False


@pytest.mark.parametrize("case", read_jsonl(CASES / "replies.jsonl"), ids=lambda case: case["id"])
def test_replies_to_gsm8k(case):
    assert marked_right(case["answer"], GOLD[int(case["id"].removeprefix("test-"))])


@pytest.mark.parametrize(
    "case", read_jsonl(CASES / "reply_forms.jsonl"), ids=lambda case: case["reply"][:60]
)
def test_a_reply_is_right_only_for_the_answer_that_it_commits_to(case):
    question = case.get("question", "")
    if case["right"]:
        assert marked_right(case["reply"], case["right"], question)
    if case["wrong"]:
        assert not marked_right(case["reply"], case["wrong"], question)
    if case["right"] != "unanswerable":
        assert not marked_right(case["reply"], "unanswerable", question)


@pytest.mark.parametrize(
    ("reply", "right", "wrong"),
    [
        ("60%", ["60", "0.6", "60%"], ["0.6%", "6000%", "6"]),
        ("60", ["60", "60%"], ["0.6"]),
        ("0.6", ["0.6", "60%"], ["60"]),
        (r"\boxed{33\frac{1}{3}\%}", ["1/3", "100/3", "33.33%"], ["33"]),
    ],
)
def test_percentages(reply, right, wrong):
    assert [gold for gold in right + wrong if marked_right(reply, gold)] == right
