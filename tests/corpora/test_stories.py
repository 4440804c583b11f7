"""`data=stories`: its answers are checked by a reader that knows nothing of the generator."""

import re
from collections import Counter
from fractions import Fraction

import numpy as np
import pytest
from scipy.linalg import null_space

from mwpsolver.corpora.generated.sampling import StableRandom
from mwpsolver.corpora.stories.chains.cast import Cast, Holding, Owner, Thing
from mwpsolver.corpora.stories.chains.telling import Style, tell
from mwpsolver.corpora.stories.chains.world import Amount, Fact, relate, rival_value
from mwpsolver.corpora.stories.corpus import Stories
from mwpsolver.equations.tree import Slot
from mwpsolver.support.errors import ConfigError

NAME, COUNT = r"(?!She\b|He\b)[A-Z][a-z]+", r"(?P<n>\d+|a|an|some)"
THING = r"(?P<thing>(?!more|fewer|less|few|of|times|total|number|extra|add)[a-z]+(?: [a-z]+s)?)"
A, B, HAS = f"(?P<a>{NAME})", f"(?P<b>{NAME})", "(?:has|had|owns|owned|possesses|possessed)"
GIVES = "(?:gives|gave|hands|handed|sells|sold|lends|lent|passes|passed|sends|sent|brings|brought)"
TAKES = "(?:gets|got|receives|received|buys|bought|takes|took|borrow(?:s|ed)|finds|found|picks)"
SENTENCES = {
    f"{A} {HAS} {COUNT} {THING}": "has",
    f"{A} {GIVES} {B} {COUNT} {THING}": "gives",
    f"{A} {GIVES} {COUNT} {THING} to {B}": "gives",
    f"{B} {TAKES} {COUNT} {THING} from {A}": "gives",
    f"{B} {TAKES} {COUNT} (?:more )?{THING}": "gives",
    f"{A} (?:loses|lost|eats|ate|sells|sold|gives away|gave away) {COUNT} {THING}": "gives",
    f"{A} {HAS} {COUNT} more {THING} than {B}(?: has| had| does| did)?": "more",
    f"{B} {HAS} {COUNT} (?:fewer|less) {THING} than {A}(?: has| had| does| did)?": "more",
    f"{A} {HAS} {COUNT} times as many {THING} as {B}(?: has| had| does| did)?": "times",
    f"How many {THING} (?:does|did) {A} (?:have|own|possess)(?: left| remaining)?": "asks",
}


def read_plainly(text):
    """Answer a plain story by linear algebra: a list of no or one value, or None if unreadable."""
    text = text.replace("twice", "2 times")
    text = re.sub(
        r"(?i)\b(?:then|now|later|next|afterwards|after (?:all )?th..|.. the end)\b,?", "", text
    )
    fresh, held, zeros, things = iter(np.eye(40)), {}, [], set()
    one, asked = next(fresh), None
    for sentence in re.split(r"[.?]", text)[:-1]:
        matches = (re.fullmatch(form, " ".join(sentence.split())) for form in SENTENCES)
        if not (match := next(filter(None, matches), None)):
            return None
        kind, parts = SENTENCES[match.re.pattern], match.groupdict()
        things.add(tuple(word[:3] for word in parts["thing"].split()))
        a, b = (held.setdefault(parts.get(key), next(fresh)) for key in "ab")
        figure = parts.get("n", "some")
        n = next(fresh) if figure == "some" else one * (int(figure) if figure.isdigit() else 1)
        if kind == "gives":
            held[parts.get("a")], held[parts.get("b")] = a - n, b + n
        elif kind == "asks":
            asked = parts["a"]
        else:
            zeros.append({"has": a - n, "more": a - b - n, "times": a - b * n[0]}[kind])
    if len(things) > 1 or not asked:
        return None
    system = np.array([one, *zeros])
    if np.abs(held[asked] @ null_space(system)).max() > 1e-6:
        return []
    value = round(held[asked] @ np.linalg.pinv(system)[:, 0])
    return [value] if value >= 0 else []


@pytest.fixture(scope="module")
def corpus():
    return Stories(count=600, seed=5)


@pytest.fixture(scope="module")
def problems(corpus):
    return corpus.read()


def test_an_independent_reader_gets_the_same_answers(problems):
    read = [(one, found) for one in problems if (found := read_plainly(one.text)) is not None]
    assert len(read) > 10
    for problem, found in read:
        assert found == list(problem.answer.values), problem.text


def test_templates_give_the_answers(problems):
    for problem in problems:
        if dict(problem.tags)["kind"] == "no answer":
            assert (problem.answer.values, problem.template) == ((), None)
        else:
            assert problem.solution_of(problem.template) == problem.answer.values, problem.text


def test_texts_keep_no_markup(problems):
    assert not [one.text for one in problems if re.search(r"[][{}|~^<>@_]|  | [,.]", one.text)]


def test_there_are_problems_of_each_kind_of_chain(problems):
    kinds = Counter(dict(problem.tags)["kind"] for problem in problems)
    assert {"chain", "chain backwards", "chain total", "chain difference"} <= set(kinds)
    assert 0.03 < kinds["no answer"] / len(problems) < 0.13


def test_equal_numbers_keep_their_own_slots():
    pens = Thing("pens", "", {})
    al, bo = (Holding(Owner(name, "male"), pens) for name in ("Al", "Bo"))
    his, other = Amount(Fraction(5)), Amount(Fraction(5))
    facts = [Fact("have", (bo,), {other: other.value}), Fact("have", (al,), {his: his.value})]
    cast = Cast(StableRandom("1"))
    cast.setting = "people"
    _, leaves = tell(facts, None, Style(cast, True, "present", 0, False))
    assert leaves == {other: Slot(0), his: Slot(1)}


def test_a_gift_between_two_people_is_not_needed_for_their_total():
    al, bo, gift = (Amount(Fraction(value)) for value in (9, 4, 3))
    after = relate(al, "-", gift), relate(bo, "+", gift)
    total = relate(after[0].result, "+", after[1].result)
    facts = [Fact("", (), {one: one.value for one in (al, bo, gift)}, (*after, total))]
    assert rival_value(facts, gift, total.result) is None
    assert rival_value(facts, gift, after[0].result) == 4


def test_a_smaller_set_is_the_start_of_a_larger_one(problems):
    assert Stories(count=20, seed=5).read() == problems[:20]
    assert Stories(count=5, seed=1).read() != problems[:5]
    assert len({Stories(*settings).checksum for settings in [(9, 0), (9, 1), (8, 0)]}) == 3


def test_a_story_stays_in_one_part(corpus, problems):
    corpus.problems = problems
    split = corpus.split(0)
    parts = [
        {one.id.split("-")[1] for one in part} for part in (split.train, split.valid, split.test)
    ]
    assert all(parts)
    assert sum(map(len, parts)) == len(set.union(*parts))


def test_a_count_below_one_is_refused():
    with pytest.raises(ConfigError, match=r"data\.count"):
        Stories(count=0)
