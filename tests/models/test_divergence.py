"""A learning rate that is far too high ends in a short message, in every family."""

import pytest

from tests.helpers import SMALL, STARTER, module, write_jsonl

pytestmark = pytest.mark.slow

GENERATOR = "model.size=16", "embeddings.size=16", "trainer.max_epochs=2"
PROPOSE_RANK = *SMALL["propose_rank"], "candidates.limit=10"
RATE = "model.optimization.learning_rate"


# At 1e6 the weights stay finite, and only the outputs overflow.
@pytest.mark.parametrize(
    "overrides",
    [
        (*SMALL["nt_lstm"], "candidates.limit=10", "trainer.max_epochs=4", f"{RATE}=1e6"),
        (*PROPOSE_RANK, f"{RATE}=1e30"),
        (*PROPOSE_RANK, "model.beam=0", f"{RATE}=1e6"),
        (*PROPOSE_RANK, "model.decoders=[gts,deductive]", "model.search=false", f"{RATE}=1e6"),
        (*SMALL["hybrid"], "model.generator.optimization.learning_rate=1e30"),
        (*SMALL["bilstm_classifier"], f"{RATE}=1e30"),
        ("model=gts", *GENERATOR, f"{RATE}=1e30"),
        ("model=deductive", *GENERATOR, f"{RATE}=1e30"),
    ],
    ids=lambda it: it[0],
)
def test_training_diverges(overrides):
    data = "data=file", f"data.path={write_jsonl('few.jsonl', STARTER[:40])}"
    outcome = module("train", *overrides, *data, "progress=false", "output_dir=run")
    outcome.refused(f"training diverged: lower {RATE}")
