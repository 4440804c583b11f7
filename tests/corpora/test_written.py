import pytest

from mwpsolver.corpora.model_written import Written, WrittenHard
from mwpsolver.corpora.overlap import twin_key


@pytest.mark.slow
def test_each_equation_gives_its_answer_and_validation_stands_apart():
    parts = Written().split(0)
    hard = WrittenHard().split(0).valid
    assert len(parts.train) > 12000
    assert (len(parts.valid), len(hard)) == (500, 600)
    for problem in (*parts.train, *parts.valid, *hard):
        if dict(problem.tags)["kind"] == "none":
            assert (problem.answer.labels, problem.template) == ((), None)
        else:
            assert problem.is_solved_by(problem.template), problem.id
    known = set(map(twin_key, parts.train))
    assert sum(twin_key(problem) in known for problem in parts.valid) < 25  # bare sums are alike
    assert sum(twin_key(problem) in known for problem in hard) < 10
