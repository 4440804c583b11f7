"""Probing a saved run: testing it on its test problems, and on edited copies of them."""

from collections.abc import Sequence
from pathlib import Path

from mwpsolver.config.schema import Config
from mwpsolver.corpora.overlap import has_twin
from mwpsolver.equations.solver import Values
from mwpsolver.inference.evaluating import fold_tests
from mwpsolver.inference.loading import Ensemble
from mwpsolver.probes.edits import EditedProblem, edited_problems
from mwpsolver.probes.results import Probe, count_edits
from mwpsolver.problems.problem import Problem


def probe_run(run: Path, data: Config, title: str, seed: int, device: str) -> Probe:
    """Probe a run on the problems that `evaluate` would test it on, with the same models.

    Args:
        run: A run folder, a checkpoint or a bundled name.
        data: The spec of a data set.
        title: What the result calls that data set.
        seed: The seed of the edits.
        device: Such as `cpu` or `cuda:1`.
    """
    tests = fold_tests(run, data)
    edited: list[EditedProblem] = []
    answers: dict[str, Values] = {}
    twins = 0
    for ensemble, fold in tests:
        learned = {key for model in ensemble.models for key in model.origin.twin_keys}
        twins += sum(has_twin(problem, learned) for problem in fold.split.test)
        for model in ensemble.models:
            model.prepare_for_new_text()  # for the originals too, so that only the text differs
        own = list(edited_problems(fold.split.test, seed))
        asked = {problem.id: problem for one in own for problem in (one.original, one.problem)}
        solutions = ensemble.to(device).solve_problems([*asked.values()], top_k=1)
        answers |= {id: one.answer for id, one in zip(asked, solutions, strict=True)}
        edited += own

    def gives(asked: Problem, gold_of: Problem) -> bool:
        return gold_of.answer is not None and gold_of.answer.matches(answers[asked.id])

    size = sum(len(fold.split.test) for _, fold in tests)
    counts = count_edits(edited, gives, _training_of(tests[0].ensemble))
    return Probe(str(run), title, seed, size, counts, twins)


def _training_of(ensemble: Ensemble) -> Sequence[str]:
    """Name the data sets that the models learned from, and `augment` if that setting was on."""
    trained = [model for model in ensemble.models if model.solver.needs_training_part]
    names = [name for model in trained for name in model.origin.data_names]
    is_augmented = any(model.solver.hparams.get("augment") for model in ensemble.models)
    return [*names, "augment"] if is_augmented else names
