"""Keeps the names of earlier releases working, by the table in `names.py`. Nothing of ours uses these names.

Each top-level package imports this one, which adds a finder to Python's import system. What an old name stands for is
imported only when somebody asks for that name.
"""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType
from typing import Any

from appliance.released.names import MEMBERS, MODULES, NAMES


def _load(target: str, usual_name: str = "") -> Any:
    home, _, name = target.partition(":")
    return getattr(import_module(home, __name__), name or usual_name)


def _resolve(module: str, name: str) -> Any:
    """`name` as the released `module` had it."""
    if name in NAMES.get(module, ()):
        return _load(NAMES[module][name], name)
    successor = MODULES.get(module)
    if name == "__all__":  # for `import *`
        known = vars(import_module(successor or module))
        return [*(public for public in known if not public.startswith("_")), *NAMES.get(module, ())]
    if successor and not name.startswith("__"):
        return getattr(import_module(successor), name)
    raise AttributeError(f"module {module!r} has no attribute {name!r}")


def _add_names(module: ModuleType) -> None:
    vars(module)["__getattr__"] = lambda name: _resolve(module.__name__, name)


class _Member:
    """Stands for a method or property of a class, which is imported when it is first used."""

    def __init__(self, target: str) -> None:
        self._target = target

    def __get__(self, instance: object, owner: type) -> Any:
        return _load(self._target).__get__(instance, owner)

    def __set__(self, instance: object, value: object) -> None:
        _load(self._target).__set__(instance, value)


class _GoneModule:
    """Loads a module that has no file any more."""

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        successor = MODULES[module.__name__]
        if successor and module.__name__ not in NAMES:
            # The very same module, so that patching it under its old name still has an effect.
            sys.modules[module.__name__] = import_module(successor)
        else:
            _add_names(module)


class _ChangedModule(SourceFileLoader):
    """Loads a module of today, and then gives it the names that it has lost."""

    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        if self.name in NAMES:
            _add_names(module)
        for path, target in MEMBERS.get(self.name, {}).items():
            owner, name = path.split(".")
            setattr(getattr(module, owner), name, _Member(target))


class _Finder:
    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if name in MODULES:
            is_package = any(other.startswith(f"{name}.") for other in MODULES)
            return ModuleSpec(name, _GoneModule(), is_package=is_package)  # type: ignore[arg-type]
        if (name in NAMES or name in MEMBERS) and (spec := PathFinder.find_spec(name, path)) and spec.origin:
            spec.loader = _ChangedModule(name, spec.origin)
            return spec
        return None


sys.meta_path.insert(0, _Finder())
