"""Keeping the libraries that `solve` needs from importing others that it does not need.

Lightning imports torchmetrics. That imports SciPy, Matplotlib and transformers if it finds them,
for audio metrics, plots and the like, and transformers goes on to scikit-learn and more of SciPy.
Together they take longer than torch.
"""

import importlib.util
from collections.abc import Callable, Collection
from typing import Any


def hide_optional_libraries() -> None:
    """Make those libraries' searches for each other fail, for the rest of this process.

    A plain `import` still works. Since torchmetrics then cannot plot, this is not for a process
    that runs any code of the user's.
    """
    from lightning_utilities.core import imports

    _deny(importlib.util, "find_spec", {"scipy", "sklearn"})  # what transformers asks
    _deny(imports, "package_available", {"scipy"})  # and what torchmetrics asks
    _deny(imports, "RequirementCache", {"matplotlib", "scipy", "transformers"})


def _deny(module: object, search: str, names: Collection[str]) -> None:
    """Replace a module's function `search` by one that gives None for these `names`."""
    original: Callable[..., Any] = getattr(module, search)

    def search_others(*arguments: Any, **options: Any) -> Any:
        is_hidden = arguments and str(arguments[0]).partition(">")[0] in names  # as in `a>=1`
        return None if is_hidden else original(*arguments, **options)

    setattr(module, search, search_others)
