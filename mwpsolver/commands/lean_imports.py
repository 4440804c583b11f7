"""Keeping the libraries that a command needs from importing others that it does not need.

Lightning imports torchmetrics. That imports SciPy, Matplotlib and transformers if it finds them,
for audio metrics, plots and the like, and transformers goes on to scikit-learn and more of SciPy.
Together they take longer than torch. So their searches for each other are made to fail, for the
rest of the process. A plain `import` still works.
"""

import importlib.util
from functools import cache
from types import ModuleType
from typing import Any


def skip_audio_libraries() -> None:
    """Hide SciPy from torchmetrics, which then lacks only features for sound and images."""
    from lightning_utilities.core import imports

    _hide(imports, "package_available", "scipy")
    _hide(imports, "RequirementCache", "scipy")


def skip_optional_libraries() -> None:
    """Hide them all, unless a plugin is installed, whose code might miss them."""
    from lightning_utilities.core import imports

    from mwpsolver.support.registry import installed_plugins

    if installed_plugins():
        return
    skip_audio_libraries()
    _hide(imports, "RequirementCache", "matplotlib", "transformers")
    _hide(importlib.util, "find_spec", "scipy", "sklearn")  # which is what transformers asks


@cache
def _hide(module: ModuleType, search: str, *libraries: str) -> None:
    """Replace a module's function `search` by one that gives None for these `libraries`."""
    original = getattr(module, search)

    def search_others(*arguments: Any, **options: Any) -> Any:
        is_hidden = arguments and str(arguments[0]).partition(">")[0] in libraries  # as in `a>=1`
        return None if is_hidden else original(*arguments, **options)

    setattr(module, search, search_others)
