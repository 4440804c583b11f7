"""Time a new process's candidates for a file of problems. `benchmarks.preparation` runs this.

It uses only the names that the docs show, so that it runs on earlier releases too.
"""

import gc
import json
import sys
import time
import zlib
from pathlib import Path
from typing import Any

import pytorch_lightning as pl

import mwpsolver
from mwpsolver.data import StarterDataModule
from mwpsolver.parts import labelled_problem


def main(what: str, file: str) -> None:
    """Time the `search` or the `whole` preparation. Print that, and each list's checksum."""
    candidates = {"use": "search", "chain_products": True}
    model: Any = mwpsolver.create_model("nt_lstm", candidates=candidates, train_on_gold=False)
    quiet = dict.fromkeys(("logger", "enable_checkpointing", "enable_progress_bar"), False)
    trainer = pl.Trainer(accelerator="cpu", max_steps=1, limit_val_batches=0, **quiet)  # type: ignore[arg-type]
    trainer.fit(model, datamodule=StarterDataModule())  # which builds its layers
    problems = [labelled_problem(*row) for row in json.loads(Path(file).read_text())]
    gc.freeze()  # as the commands do
    started = time.process_time()
    found = list(map(model.candidates, problems)) if what == "search" else model.featurize(problems)
    result: dict[str, Any] = {"seconds": time.process_time() - started}
    if what == "search":
        result["candidates"] = [zlib.crc32(repr(trees).encode()) for trees in found]
        result["numbers"] = [str(problem.values) for problem in problems]
    print(json.dumps(result))


if __name__ == "__main__":
    main(*sys.argv[1:])
