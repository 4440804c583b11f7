"""`candidates=language_model`: a language model proposes the equations that a ranker scores."""

from collections.abc import Sequence
from functools import cached_property

from mwpsolver.candidates.outside import as_candidates
from mwpsolver.candidates.source import CandidateSource
from mwpsolver.equations.tree import Node
from mwpsolver.problems.problem import Problem
from mwpsolver.prompting.generation import Sampling
from mwpsolver.prompting.local import LocalModel
from mwpsolver.prompting.prompter import Prompter, bundled_examples
from mwpsolver.prompting.server import ServedModel
from mwpsolver.support.ranges import Count, NonNegative, PositiveCount


class LanguageModelCandidates(CandidateSource):
    """A source that samples equations from a language model.

    The prompt shows bundled problems and never training problems, so the source is the same in
    every fold. The arguments from `name` to `max_tokens` are those of `LanguageModel`. `limit`,
    `asymmetric` and `facts` are those of every source, and the last two have no effect.
    """

    def __init__(
        self,
        name: str,
        revision: str = "main",
        server: bool = False,
        examples: Count = 8,
        samples: PositiveCount = 8,
        temperature: NonNegative = 0.7,
        max_tokens: PositiveCount = 64,
        limit: PositiveCount = 100,
        asymmetric: bool = False,
        facts: Sequence[str] = (),
        chain_products: bool = False,
        functions: bool = False,
    ) -> None:
        super().__init__(limit, asymmetric, facts)
        self.name, self.revision, self.server, self.examples = name, revision, server, examples
        self.sampling = Sampling(samples, temperature, max_tokens, seed=0)

    @cached_property
    def _prompter(self) -> Prompter:
        model = ServedModel(self.name) if self.server else LocalModel(self.name, self.revision)
        return Prompter(model, bundled_examples(self.examples, seed=0), self.sampling)

    def propose(self, problem: Problem) -> list[Node]:
        """Return the equations of the replies, each solved for its unknown."""
        return as_candidates(self._prompter.templates(problem))
