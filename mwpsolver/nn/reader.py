"""Reading a text with its question in view."""

import numpy as np
from numpy.typing import NDArray
from torch import Tensor, nn

from mwpsolver.nn.attention import LuongAttention
from mwpsolver.nn.text import BiLstm, Dropout, TextBatch
from mwpsolver.problems.languages.english.units import singular
from mwpsolver.problems.problem import Problem
from mwpsolver.problems.question import question_start

_IN_QUESTION, _ECHOED = 2, 1


def question_cues(problem: Problem) -> NDArray[np.int64]:
    """[token]: whether it is in the question, and whether the other part has the word too."""
    words, start = list(map(singular, problem.words())), question_start(problem)
    echoed = {word for word in words[start:] if word.isalpha()}.intersection(words[:start])
    return np.array(
        [_IN_QUESTION * (at >= start) + _ECHOED * (it in echoed) for at, it in enumerate(words)]
    )


class Reader(nn.Module):
    """BiLSTM layers. With `attend_to_question`, tokens get the cues and attend to the question."""

    def __init__(
        self, input_size: int, size: int, layers: int, dropout: float, attend_to_question: bool
    ) -> None:
        super().__init__()
        self.first = BiLstm(input_size, size, forget_bias=1.0)
        self.further = nn.ModuleList(BiLstm(size, size) for _ in range(layers - 1))
        self.dropout = Dropout(dropout)
        self.attention = LuongAttention(size) if attend_to_question else None
        if attend_to_question:
            self.cues = nn.Embedding(4, input_size)
            nn.init.normal_(self.cues.weight, std=0.2)

    def forward(self, inputs: Tensor, text: TextBatch, cues: Tensor) -> Tensor:
        """[problem, token, input_size] and cues [problem, token] -> [problem, token, size]"""
        states = self.first(inputs + self.cues(cues) if self.attention else inputs, text)
        for layer in self.further:
            states = states + layer(self.dropout(states), text)
        if self.attention:
            dropped = self.dropout(states)
            states = states + self.attention(dropped, dropped, cues >= _IN_QUESTION)
        return states
