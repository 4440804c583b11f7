"""A model and a data set of your own. docs/extending.md runs this file."""

import random

import torch

from mwpsolver.parts import Corpus, Guess, Solver, labelled_problem, parse_template

TEMPLATES = [parse_template(text) for text in ("#0+#1", "#0-#1", "#0*#1", "#0/#1")]


class Figs(Corpus):
    """Two hundred problems in which Ana picks or eats figs."""

    name = "figs"

    def read(self):
        rng, problems = random.Random(0), []
        for number in range(200):
            had, more = rng.randint(20, 90), rng.randint(2, 19)
            verb, sign, answer = rng.choice([("picks", "+", had + more), ("eats", "-", had - more)])
            text = f"Ana has {had} figs and {verb} {more}. How many has she now?"
            problems.append(labelled_problem(number, text, f"{had}{sign}{more}", answer))
        return problems


class Keywords(Solver):
    """Chooses the operation between the first two numbers from a bag of words."""

    name = "keywords"

    def __init__(self, learning_rate=0.1):
        super().__init__()

    def survey(self, train):
        return {"words": sorted({word for problem in train for word in problem.words()})}

    def build(self, tables):
        self.words = tables["words"]
        self.layer = torch.nn.Linear(len(self.words), len(TEMPLATES))

    def collate(self, problems):
        bags = [[word in problem.words() for word in self.words] for problem in problems]
        right = [list(map(problem.is_solved_by, TEMPLATES)) for problem in problems]
        return torch.tensor(bags).float(), torch.tensor(right).float()

    def loss(self, batch):
        bags, right = batch
        return torch.nn.functional.binary_cross_entropy_with_logits(self.layer(bags), right)

    def rank(self, batch):
        scores = self.layer(batch[0]).sigmoid().tolist()
        guesses = (map(Guess, TEMPLATES, row) for row in scores)
        return [sorted(row, key=lambda guess: -guess.score) for row in guesses]

    def configure_optimizers(self):
        return torch.optim.Adam(self.parameters(), self.hparams.learning_rate)
