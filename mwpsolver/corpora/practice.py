"""`data=practice`, the default: everyday arithmetic from the three bundled data sets."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from mwpsolver.corpora.generated.corpus import Generated
from mwpsolver.corpora.mix import ComposedCorpus
from mwpsolver.corpora.model_written import Starter, Written
from mwpsolver.corpora.overlap import without_twins
from mwpsolver.corpora.splits import Split, hold_out
from mwpsolver.equations.canonical import isolate
from mwpsolver.equations.tree import Operation, walk
from mwpsolver.problems.problem import Problem
from mwpsolver.support.errors import ConfigError
from mwpsolver.support.ranges import Count

_EVERYDAY_KINDS = {
    "arithmetic",
    "change",
    "combine",
    "compare",
    "decimal",
    "groups",
    "money",
    "multi-step",
    "multistep",
    "rate",
    "sharing",
}
_FOUR_OPERATIONS = {"+", "-", "*", "/"}
_HELD_SHARE = 0.1
_WRITTEN_FILES = {"train_early", "train_late", "train_middle", "valid"}


class _PinnedWritten(Written):
    """Four files of `written`, so that a new file there changes no part of `practice`."""

    def paths(self) -> list[Path]:
        return [path for path in super().paths() if path.stem in _WRITTEN_FILES]


class Practice(ComposedCorpus):
    """A data set of everyday arithmetic: one unknown, the four operations, and common stories.

    The test part has the everyday problems of `starter`'s test part, and a seeded tenth of the
    everyday problems of `written`'s training part. The validation part has the everyday problems
    of `written`'s validation part and of a seeded tenth of `starter`'s training part.

    Training has the remaining training problems of both that have an equation, everyday or not,
    and generated everyday problems. It leaves out any problem that tells the story of a validation
    or test problem, or is its twin: one that differs only in numbers, case, spacing and
    punctuation.

    Args:
        generated: How many problems the generator writes. Three in five are everyday ones.
    """

    name = "practice"
    protocol = "model-written problems of everyday arithmetic, held out; no benchmark"

    def __init__(self, generated: Count = 10000) -> None:
        if type(generated) is not int or generated < 0:
            raise ConfigError(f"data.generated must be a whole number, not {generated!r}")
        self.generated = generated

    @cached_property
    def parts(self) -> Split:
        """The three parts, which are drawn from `starter`, `written` and `generated`, untagged."""
        starter, written = Starter().split(0), _PinnedWritten().split(0)
        starter_train, starter_valid = hold_out(starter.train, _HELD_SHARE, seed=0)
        _, written_test = hold_out(_everyday(written.train), _HELD_SHARE, seed=0)
        generated = Generated(self.generated).split(0).train if self.generated else []
        test = _everyday([*starter.test, *written_test])
        valid = without_twins(_everyday([*starter_valid, *written.valid]), test)
        train = [*starter_train, *written.train, *_everyday(generated)]
        # This drops `written_test` too, as every problem is a twin of itself.
        train = without_twins([problem for problem in train if problem.equation], [*valid, *test])
        held_out_stories = set(map(_story, [*valid, *test])) - {""}
        train = [problem for problem in train if _story(problem) not in held_out_stories]
        return Split(_untagged(train), _untagged(valid), _untagged(test))


def _everyday(problems: Iterable[Problem]) -> list[Problem]:
    return [problem for problem in problems if _is_everyday(problem)]


def _is_everyday(problem: Problem) -> bool:
    """Tell whether a problem is of an everyday kind, or of none, and needs only `+ - * /`."""
    kind = dict(problem.tags).get("kind")  # `starter` has no kinds
    expression = isolate(problem.equation) if problem.equation else None
    if expression is None or (kind and kind not in _EVERYDAY_KINDS):
        return False
    operations = (node for node in walk(expression) if isinstance(node, Operation))
    return all(operation.operator in _FOUR_OPERATIONS for operation in operations)


def _story(problem: Problem) -> str:
    """Return all but the last sentence. `written` asks several questions about some stories."""
    return problem.text.rpartition(". ")[0]


def _untagged(problems: Iterable[Problem]) -> list[Problem]:
    """Remove the tags, since the three data sets name their kinds differently, or not at all."""
    return [replace(problem, tags=()) for problem in problems]
