"""`model=language_model`: a prompted language model, whose sampled equations vote.

The vote is the self-consistency of Wang et al. (2023). The model only writes equations, and the
exact solver works them out.
"""

import logging
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import torch

from mwpsolver.corpora.overlap import twin_key
from mwpsolver.corpora.splits import Split
from mwpsolver.data.origin import Origin
from mwpsolver.equations.solver import Values
from mwpsolver.equations.tree import Node
from mwpsolver.evaluation.solutions import Guess
from mwpsolver.models.solver import Solver
from mwpsolver.nn.embeddings.base import Tables
from mwpsolver.problems.problem import Problem
from mwpsolver.prompting.generation import ChatModel, Sampling
from mwpsolver.prompting.local import LocalModel
from mwpsolver.prompting.prompter import Prompter, bundled_examples, draw_examples
from mwpsolver.prompting.server import ServedModel
from mwpsolver.support.ranges import Count, NonNegative, PositiveCount

log = logging.getLogger(__name__)


class LanguageModel(Solver[Problem, Sequence[Problem]]):
    """A solver that shows a language model a few solved problems, and asks it for an equation.

    It takes no gradient steps. A run stores the examples, and not the language model's weights.

    Args:
        name: A chat model of the Hugging Face Hub, a local folder, or a model of the server.
        revision: A branch, tag or commit of a model of the Hub. The run records the commit.
        server: Whether to ask the server that the environment variable `MWPSOLVER_SERVER_URL`
            names, rather than to run the model here.
        examples: How many training problems the prompt shows.
        samples: How many equations are drawn for each problem.
        temperature: That of the sampling. With 0 the model always takes its likeliest token.
        max_tokens: The length at which a reply is cut off.
    """

    needs_training_part = False

    def __init__(
        self,
        name: str,
        revision: str,
        server: bool,
        examples: Count,
        samples: PositiveCount,
        temperature: NonNegative,
        max_tokens: PositiveCount,
    ) -> None:
        super().__init__()
        self._prompters: dict[torch.device, Prompter] = {}

    def survey(self, train: Sequence[Problem]) -> Tables:
        """Draw the prompt's examples with the run's seed, and pin the language model."""
        seed, count = torch.initial_seed(), self.hparams.examples
        examples = draw_examples(train, count, seed)
        if count and not examples:
            log.info("No training problem has an equation, so the prompt shows bundled problems")
            examples = bundled_examples(count, seed)
        model = self._chat_model(self.hparams.revision)
        revision = model.revision if isinstance(model, LocalModel) else None
        source = f"{self.hparams.name}@{revision[:12]}" if revision else self.hparams.name
        return {"examples": examples, "seed": seed, "revision": revision, "source": source}

    def build_for(self, split: Split, origin: Origin) -> None:
        """Build the model, and record that it reads any language and has seen only its examples."""
        languages = ["Chinese", "English", "another language", "no language"]
        super().build_for(split, replace(origin, languages=languages))
        assert self.tables is not None and self.origin is not None
        shown = [Problem.from_text(text) for text, _ in self.tables["examples"]]
        self.origin = replace(self.origin, twin_keys=sorted(map(twin_key, shown)))

    def rank(self, batch: Sequence[Problem]) -> list[list[Guess]]:
        """Give an equation for each answer, scored by the share of the samples that reach it."""
        return [self._vote(problem, self._prompter().templates(problem)) for problem in batch]

    def _vote(self, problem: Problem, templates: Sequence[Node]) -> list[Guess]:
        votes: dict[Values, list[Node]] = defaultdict(list)
        for template in templates:
            votes[tuple(sorted(problem.solution_of(template)))].append(template)
        groups = sorted(votes.values(), key=len, reverse=True)
        return [Guess(max(own, key=own.count), len(own) / self.hparams.samples) for own in groups]

    def _prompter(self) -> Prompter:
        """Return the prompter for the present device. Loading a run makes none."""
        if self.device not in self._prompters:
            assert self.tables is not None
            hparams, seed = self.hparams, self.tables["seed"]
            sampling = Sampling(hparams.samples, hparams.temperature, hparams.max_tokens, seed)
            model = self._chat_model(self.tables["revision"])
            self._prompters[self.device] = Prompter(model, self.tables["examples"], sampling)
        return self._prompters[self.device]

    def _chat_model(self, revision: str) -> ChatModel:
        name = self.hparams.name
        return (
            ServedModel(name)
            if self.hparams.server
            else LocalModel(name, revision, str(self.device))
        )
