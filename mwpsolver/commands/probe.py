"""The command `mwpsolver probe`, which tests systems on edited problems, or exports those."""

import logging
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from mwpsolver.commands.data_sources import spec_of, write_problems
from mwpsolver.commands.output_choice import files_kept_by
from mwpsolver.commands.output_files import check_is_new, new_file, standard_output
from mwpsolver.commands.terminal import printable
from mwpsolver.corpora.folds import Folds
from mwpsolver.probes.edits import edited_problems
from mwpsolver.probes.results import Probe, dump_probes
from mwpsolver.problems.problem import Problem
from mwpsolver.reports.loading.outside_probes import probe_outside_systems
from mwpsolver.reports.loading.outside_systems import ANSWER_SUFFIXES
from mwpsolver.reports.render import tables_as_text
from mwpsolver.reports.tables.probes import probe_tables
from mwpsolver.runs.folder import locate_run
from mwpsolver.support.errors import ConfigError, DataError, RunError
from mwpsolver.support.garbage import starting_up
from mwpsolver.support.registry import Spec

log = logging.getLogger(__name__)

_NOTHING_FITS = "no edit fits any test problem; the edits need English texts with answers"


def run(arguments: Namespace) -> None:
    """Probe the runs and the files of answers that the command line names, and print the result."""
    data = spec_of(arguments.data, arguments) | {"fold": "all"}
    _check_arguments(arguments)
    if arguments.export:
        _export(_test_problems(data), arguments)
    probes = [probe for source in arguments.runs for probe in _probe(source, data, arguments)]
    if not probes:
        return
    if not any(counts.problems for probe in probes for counts in probe.edits.values()):
        raise DataError(_NOTHING_FITS)
    if arguments.output:
        with new_file(arguments.output, False, arguments.overwrite) as file:
            file.write(dump_probes(probes))
    with standard_output(as_utf8=arguments.json) as out:
        text = dump_probes(probes) if arguments.json else tables_as_text(probe_tables(probes))
        out.write(printable(text, keep="\n"))


def _check_arguments(arguments: Namespace) -> None:
    """Refuse what would fail only after minutes of work."""
    output, export = arguments.output, arguments.export
    if not arguments.runs and (output or arguments.json or not export):
        raise ConfigError("name a run to probe, or give --export alone to write the problems")
    if output and output.suffix.lower() != ".json":
        raise ConfigError(f"--output must end in .json, unlike {output}")
    sources = [locate_run(Path(run)) for run in arguments.runs]
    if missing := [source for source in sources if not source.exists()]:
        raise RunError(f"no such run: {missing[0]}")
    data = Path(arguments.data).expanduser()
    for path in filter(None, (output, export)):
        own_data = list(data.iterdir()) if data.is_dir() else [data]
        check_is_new(path, arguments.overwrite, [*files_kept_by(sources), *own_data])


def _probe(source: str, data: Spec, arguments: Namespace) -> list[Probe]:
    """Probe a run, or each system in a file of answers."""
    path, seed = Path(source).expanduser(), arguments.edit_seed
    title = Path(data["path"]).resolve().name if data["kind"] == "file" else data["kind"]
    log.info("Probing %s on %s", printable(source), printable(title))
    if path.suffix.lower() in ANSWER_SUFFIXES and path.is_file():
        problems = _test_problems(data)
        by_system = probe_outside_systems(path, list(edited_problems(problems, seed)))
        return [Probe(name, title, seed, len(problems), by_system[name]) for name in by_system]
    with starting_up():
        from mwpsolver.inference.loading import available_device
        from mwpsolver.inference.probing import probe_run
        from mwpsolver.training.process import tune_process
    tune_process()
    available_device(arguments.device)
    return [probe_run(Path(source), data, title, seed, arguments.device)]


def _test_problems(data: Spec) -> list[Problem]:
    """List the test problems of all folds. Those of a file without a split are all its rows."""
    whole_file = {"test_fraction": 1} if data["kind"] == "file" else {}
    corpus = Folds.from_spec(data | whole_file).corpus
    problems = [problem for fold in range(corpus.folds) for problem in corpus.split(fold).test]
    if not problems:
        raise DataError(f"{data.get('path', corpus.name)} has no test problems")
    return problems


def _export(problems: Sequence[Problem], arguments: Namespace) -> None:
    """Write the problems that any edit fits, and then the edited ones, with the tag `edit`."""
    edited = list(edited_problems(problems, arguments.edit_seed))
    if not edited:
        raise DataError(_NOTHING_FITS)
    originals = {one.original.id: one.original for one in edited}.values()
    tagged = [replace(problem, tags=(("edit", "none"),)) for problem in originals]
    tagged += [replace(one.problem, tags=(("edit", one.edit),)) for one in edited]
    write_problems({"": tagged}, arguments.export, arguments.overwrite)
    log.info("%d problems written to %s", len(tagged), printable(str(arguments.export)))
