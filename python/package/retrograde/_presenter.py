"""What people see of a game written in Python: its name, notation and picture."""

import inspect
import re
from collections.abc import Callable
from typing import Any, TypeAlias

from ._errors import RulesError
from ._notation import PositionNotation, move_word
from ._picture import Picture
from ._rules import CheckedRules

Clicks: TypeAlias = tuple[int, list[int], str | None]

LARGEST_HEURISTIC = 10_000
# A list of moves would read anything else as a separator, a move's number, a mark or the result.
WORD = re.compile(r"(?!start$|\d+[.)])[^\s,;\"]*[^\s,;\"!?]", re.IGNORECASE)


class Presenter:
    """The native module asks this for all that a game's optional methods give, checked and with defaults."""

    def __init__(self, checked: CheckedRules[Any, Any]) -> None:
        self.checked = checked
        kind = type(checked.rules)
        self.name = re.sub("[^a-z0-9]", "", kind.__name__.lower()) or "game"
        self.title = kind.__name__
        about = [" ".join(part.split()) for part in _about(kind).split("\n\n")]
        self.summary, *self.paragraphs = about
        self.has_heuristic = self._method("heuristic") is not None
        self._notation = PositionNotation()

    def _method(self, name: str) -> Callable[..., Any] | None:
        found = getattr(self.checked.rules, name, None)
        return found if callable(found) else None

    def move_text(self, position: object, move: object) -> str:
        write = self._method("move_text")
        text = move_word(move) if write is None else write(position, move)
        if not isinstance(text, str) or not WORD.fullmatch(text):
            raise RulesError(
                f"at {position!r}, the move {move!r} is written {text!r}, but move_text() must give "
                "one word with no comma, that cannot be taken for a move's number or mark"
            )
        return text

    def move_texts(self, position: object, moves: list[object]) -> list[str]:
        texts = [self.move_text(position, move) for move in moves]
        if len(set(texts)) < len(texts):
            meant: dict[str, object] = {}
            for text, move in zip(texts, moves, strict=True):
                if meant.setdefault(text, move) != move:
                    raise RulesError(
                        f"at {position!r}, the moves {meant[text]!r} and {move!r} are both written "
                        f"{text!r}; give the game a move_text() that tells them apart"
                    )
        return texts

    def position_text(self, position: object) -> str:
        write = self._method("position_text")
        text = self._notation.write(position) if write is None else write(position)
        if not isinstance(text, str) or "\n" in text:
            raise RulesError(f"at {position!r}, position_text() must give one line, not {text!r}")
        return text

    def parse_position(self, text: str) -> object:
        if read := self._method("parse_position"):
            return read(text)
        if self._method("position_text"):
            raise RulesError("the game has a position_text(), and no parse_position() to read it")
        # The notation knows only the classes that it has written.
        self._notation.write(self.checked.start())
        return self._notation.read(text)

    def board_text(self, position: object) -> str:
        write = self._method("board_text")
        return self.position_text(position) if write is None else str(write(position))

    def heuristic(self, position: object) -> int:
        estimate: int = round(self.checked.rules.heuristic(position))  # type: ignore[attr-defined]
        return max(-LARGEST_HEURISTIC, min(estimate, LARGEST_HEURISTIC))

    def picture(self, position: object, moves: list[object]) -> tuple[Picture, list[Clicks]] | None:
        """The picture, with its legal moves and their clicks as places in lists."""
        draw = self._method("picture")
        if draw is None:
            return None
        picture = draw(position)
        if not isinstance(picture, Picture):
            raise RulesError(f"at {position!r}, picture() must give a Picture, not {picture!r}")
        numbers = {spot: number for number, spot in enumerate(picture._places)}
        clicked = []
        for move, clicks, caption in picture._moves:
            if not all(spot in numbers for spot in clicks):
                raise RulesError(f"at {position!r}, the move {move!r} clicks a place of another picture")
            if move in moves:
                clicked.append((moves.index(move), [numbers[spot] for spot in clicks], caption))
        return picture, clicked


def _about(kind: type) -> str:
    """The nearest docstring that the game's author wrote. A dataclass with none is given its signature."""
    for base in kind.__mro__:
        is_own = base.__module__.partition(".")[0] not in ("abc", "builtins", "retrograde", "typing")
        if is_own and base.__doc__ and not base.__doc__.startswith(f"{base.__name__}("):
            return inspect.cleandoc(base.__doc__)
    return ""
