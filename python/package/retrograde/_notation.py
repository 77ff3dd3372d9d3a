"""The notation that a game written in Python has until it writes its own."""

import ast
import dataclasses
import enum
import numbers
import re
from collections.abc import Iterator
from typing import Any

from ._errors import InvalidError

LONGEST_TEXT = 100_000


def move_word(move: object) -> str:
    """A move's parts with `_` between them: `(0, 4)` is `0_4`."""
    return "_".join(_words(move)) or "pass"


def _words(value: object) -> Iterator[str]:
    if isinstance(value, enum.Enum) and value.name:
        value = value.name
    if dataclasses.is_dataclass(value):
        value = [getattr(value, field.name) for field in dataclasses.fields(value) if field.compare]
    if isinstance(value, set | frozenset):
        value = sorted(map(move_word, value))
    if isinstance(value, tuple | list):
        for part in value:
            yield from _words(part)
    elif value is not None:
        yield from re.findall(r"[\w@+*/=<>-]+", str(value))


class PositionNotation:
    """Positions as Python would spell them. Reading calls nothing but the classes once written."""

    def __init__(self) -> None:
        self._classes: dict[str, type] = {}

    def write(self, value: Any) -> str:
        kind = type(value)
        if kind is int or value is None or kind in (bool, str, bytes):
            return repr(value)
        if isinstance(value, enum.Enum):
            self._classes[kind.__name__] = kind
            name = value.name or ""
            return f"{kind.__name__}.{name}" if name.isidentifier() else f"{kind.__name__}({value.value!r})"
        if dataclasses.is_dataclass(value) or hasattr(value, "_fields"):
            self._classes[kind.__name__] = kind
            return f"{kind.__name__}({','.join(self.write(getattr(value, name)) for name in _fields(kind))})"
        if isinstance(value, tuple):
            return f"({','.join(map(self.write, value))}{',' if len(value) == 1 else ''})"
        if isinstance(value, frozenset):
            return f"{{{','.join(sorted(map(self.write, value)))}}}"
        return str(int(value)) if isinstance(value, numbers.Integral) else repr(value)

    def read(self, text: str) -> Any:
        try:
            tree = ast.parse(text, mode="eval") if len(text) <= LONGEST_TEXT else None
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            tree = None
        if tree is None:
            raise InvalidError("it is not spelled as a value of Python")
        return self._value(tree.body)

    def _value(self, node: ast.expr) -> Any:
        match node:
            case ast.Constant(value):
                return value
            case ast.UnaryOp(ast.USub(), ast.Constant(int(number))):
                return -number
            case ast.Tuple(items):
                return tuple(map(self._value, items))
            case ast.Set(items) | ast.Dict([], items):
                return frozenset(map(self._value, items))
            case ast.Attribute(ast.Name(name), member) if member in self._members(name):
                return self._members(name)[member]
            case ast.Call(ast.Name(name), arguments, []) if name in self._classes:
                return _make(self._classes[name], [self._value(argument) for argument in arguments])
        raise InvalidError(f"{ast.unparse(node)} is no part of a position that the game has shown")

    def _members(self, name: str) -> Any:
        return getattr(self._classes.get(name), "__members__", {})


def _fields(kind: Any) -> list[str]:
    if dataclasses.is_dataclass(kind):
        return [field.name for field in dataclasses.fields(kind) if field.compare]
    return list(kind._fields)


def _make(kind: Any, parts: list[Any]) -> Any:
    if issubclass(kind, enum.Enum):
        return kind(*parts)
    names, name = _fields(kind), kind.__name__
    if dataclasses.is_dataclass(kind) and any(f.init != f.compare for f in dataclasses.fields(kind)):
        raise InvalidError(f"a {name} cannot be made from its text; give the game a parse_position()")
    if len(parts) != len(names):
        raise InvalidError(f"a {name} has {len(names)} parts, not {len(parts)}")
    return kind(**dict(zip(names, parts, strict=True)))
