"""Keeps released import paths working after the code behind them has moved.

Each top-level package loads this hook in its `__init__`, and nothing else refers to it.
`moved.py` is the table of what went where. The other modules are adapters, for released names
whose successors have another shape.
"""

import sys
from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType

from compat.moved import MOVED

_replaced: defaultdict[tuple[str, str], list[object]] = defaultdict(list)
"""The values that were replaced through a released module and name, the latest last."""


def _home(module: str, name: str) -> tuple[ModuleType, str] | None:
    """Where a name of a released module is today, and what it is called there."""
    table = MOVED[module]
    place = None if name.startswith("__") else table.get(name, table.get("*"))
    if place is None:
        return None
    home, _, renamed = place.partition(":")
    return import_module(home), renamed or name


def _released(module: str, name: str) -> object:
    """What a name of a released module is today."""
    table = MOVED[module]
    if name == "__all__" and "*" in table:
        rest = vars(import_module(table["*"]))
        return [each for each in (*table, *rest) if not each.startswith(("_", "*"))]
    if not (home := _home(module, name)):
        raise AttributeError(f"module {module!r} has no attribute {name!r}")
    return getattr(*home)


class _Forwarding(ModuleType):
    """A name that is set by its released path changes where the code now reads it.

    Deleting it undoes that, which is how `mock.patch` and pytest end a patch.
    """

    def __setattr__(self, name: str, value: object) -> None:
        home, renamed = _home(self.__name__, name) or (self, name)
        if home is not self and renamed in vars(home):
            _replaced[self.__name__, name].append(vars(home)[renamed])
            setattr(home, renamed, value)
        else:
            super().__setattr__(name, value)

    def __delattr__(self, name: str) -> None:
        if (earlier := _replaced[self.__name__, name]) and (home := _home(self.__name__, name)):
            setattr(*home, earlier.pop())
        else:
            super().__delattr__(name)


class _Loader(SourceFileLoader):
    """Runs a module's source, if it still has any, and looks up what it lacks in the table."""

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__getattr__"] = partial(_released, self.name)
        if self.path:
            super().exec_module(module)
        for name in MOVED[self.name]:
            owner, _, method = name.rpartition(".")
            if owner:
                setattr(getattr(module, owner), method, _released(self.name, name))
        module.__class__ = _Forwarding


class _Finder:
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in MOVED:
            return None
        spec = PathFinder.find_spec(name, path, target) or ModuleSpec(name, None)
        spec.loader = _Loader(name, spec.origin or "")
        return spec


sys.meta_path.insert(0, _Finder())
