"""Optional packages, imported where they are used.

>>> require("no_such_package", purpose="This example")
Traceback (most recent call last):
ImportError: This example needs no_such_package. Run: pip install no_such_package
"""

from importlib import import_module
from types import ModuleType


def require(module: str, *, purpose: str, extra: str | None = None) -> ModuleType:
    """Import `module`, or say what needs it and how to get it."""
    try:
        return import_module(module)
    except ImportError as error:
        package = module.partition(".")[0]
        package = {"sklearn": "scikit-learn"}.get(package, package)
        listed = f" (it is the extra mlref[{extra}])" if extra else ""
        raise ImportError(
            f"{purpose} needs {package}{listed}. Run: pip install {package}"
        ) from error
