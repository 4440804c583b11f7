"""Keeping a training set's solved candidates and their trees on disk, for later runs and jobs."""

from collections.abc import Sequence

from mwpsolver.candidates.gathering import Gathering
from mwpsolver.corpora import problem_cache
from mwpsolver.nn.scorers.candidate_pool import CandidateGroup, CandidatePool
from mwpsolver.support.storage import digest

_FEWEST_PROBLEMS = 200  # more than a batch of inference, which must leave nothing behind
_PACKAGES = "nn/scorers", "nn/trees"  # they shape a group, beside those that read problems


def candidate_groups(pools: Sequence[CandidatePool], gathering: Gathering) -> list[CandidateGroup]:
    """Make the group of each pool's candidates, or load the groups that an earlier run has made.

    Args:
        pools: The pools of one scorer, which have solved nothing yet.
        gathering: Gives a problem's candidates.
    """

    def make() -> list[CandidateGroup]:
        return [pool.group(gathering(pool.problem)) for pool in pools]

    if len(pools) < _FEWEST_PROBLEMS or not gathering.cache_key():
        return make()
    inputs = digest(gathering.cache_key(), [pool.cache_key() for pool in pools])
    code = problem_cache.code_digest(problem_cache.ROOT, _PACKAGES)
    return problem_cache.cached("candidates", [inputs, code], make)
