"""Checks a certificate of an edge-colouring game, with rules of its own: python3 check_certificate.py FILE

A board is a matrix that holds 0 for no edge, 1 for a bare edge, and 2, 3 or 4 for red, blue or green.
"""

import sys
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, permutations
from pathlib import Path
from typing import NoReturn

Board = tuple[tuple[int, ...], ...]
Edges = list[tuple[int, int]]
OF_THE_OPPONENT = {"win": "loss", "loss": "win", "no-loss": "no-win", "no-win": "no-loss"}
RESULTS_ALLOWED = {"win": {1}, "loss": {-1}, "no-loss": {0, 1}, "no-win": {-1, 0}}


def refuse(reason: str) -> NoReturn:
    sys.exit(f"refused: {reason}")


def graph(name: str) -> tuple[int, Edges]:
    """The vertices and edges of kN, cN, pN or g6:TEXT."""
    if name.startswith("g6:"):
        size, bits = ord(name[3]) - 63, "".join(f"{ord(letter) - 63:06b}" for letter in name[4:])
        pairs = [(low, high) for high in range(size) for low in range(high)]
        return size, [pair for place, pair in enumerate(pairs) if bits[place] == "1"]
    if name[0] not in "kcp" or not name[1:].isdigit():
        refuse(f"this checker does not know the graph {name}")
    size = int(name[1:])
    path = [(vertex - 1, vertex) for vertex in range(1, size)]
    return size, {"k": list(combinations(range(size), 2)), "p": path, "c": [*path, (0, size - 1)]}[name[0]]


class Game:
    def __init__(self, name: str) -> None:
        family, _, listed = name.partition(":")
        options = dict(option.split("=") for option in listed.split(","))
        self.size, self.edges = graph(options.pop("graph", "") or "k" + options.pop("n"))
        self.colours = range(2, 2 + int(options.pop("colours")))
        targets = (options.pop("target").split("/") * 3)[: len(self.colours)]
        self.own, self.goal, self.full = (
            options.pop("paint") == "own",
            options.pop("goal"),
            options.pop("full"),
        )
        self.sign = -1 if options.pop("misere", "false") == "true" else 1
        if (
            family != "ramsey"
            or options
            or self.goal not in ("avoid", "achieve", "maker", "clique", "degree")
        ):
            refuse(f"this checker does not know the game {name}")
        self.targets = [graph(target) for target in targets]
        alike = [order for order in permutations(self.colours) if [targets[c - 2] for c in order] == targets]
        self.recolourings = [(0, 1, *order) for order in (alike[:1] if self.own else alike)]

    def board(self, text: str) -> Board:
        cells = range(self.size)
        board = tuple(tuple(int((min(a, b), max(a, b)) in self.edges) for b in cells) for a in cells)
        for word in text.split() if text != "empty" else []:
            low, high = (int(end) - 1 for end in word[:-1].split("-"))
            colour = "rbg".index(word[-1]) + 2
            if (low, high) not in self.edges or board[low][high] != 1 or colour not in self.colours:
                refuse(f"{text} is not a position")
            board = painted(board, low, high, colour)
        return board

    def plies(self, board: Board) -> int:
        return sum(board[low][high] > 1 for low, high in self.edges)

    def moves(self, board: Board) -> Iterator[tuple[str, Board]]:
        for colour in [2 + self.plies(board) % 2] if self.own else self.colours:
            for low, high in self.edges:
                if board[low][high] == 1:
                    yield f"{low + 1}-{high + 1}{'rbg'[colour - 2]}", painted(board, low, high, colour)

    def result(self, board: Board) -> int | None:
        """1, 0 or -1 for the player who moved last, or None while the game goes on."""
        plies = self.plies(board)
        for_the_first = self.sign if plies % 2 else -self.sign
        with_targets = {"clique": [], "degree": [], "maker": [2]}.get(self.goal, self.colours)
        if any(holds(board, colour, *self.targets[colour - 2]) for colour in with_targets):
            return -self.sign if self.goal == "avoid" else self.sign
        if plies < len(self.edges):
            return None
        if self.goal in ("clique", "degree"):
            red, blue = (largest(self.goal, board, colour) for colour in (2, 3))
            return for_the_first if red > blue else -for_the_first
        return -for_the_first if self.goal == "maker" else self.sign * (self.full == "loss")

    def name(self, board: Board) -> Board:
        """A relabelled and recoloured board. Only that matters for soundness, not that it is canonical."""
        images = (tuple(tuple(new[cell] for cell in row) for row in board) for new in self.recolourings)
        return min(relabelled(image, (0,) * self.size) for image in images)


def painted(board: Board, low: int, high: int, colour: int) -> Board:
    rows = [list(row) for row in board]
    rows[low][high] = rows[high][low] = colour
    return tuple(map(tuple, rows))


def holds(board: Board, colour: int, size: int, edges: Edges, images: tuple[int, ...] = ()) -> bool:
    """Whether a graph, whose first vertices go to `images`, has a copy in this colour."""
    joined = [images[low] for low, high in edges if high == len(images)]
    fitting = (v for v, row in enumerate(board) if v not in images and all(row[w] == colour for w in joined))
    return len(images) == size or any(holds(board, colour, size, edges, (*images, v)) for v in fitting)


def largest(goal: str, board: Board, colour: int) -> int:
    if goal == "degree":
        return max(row.count(colour) for row in board)
    return next(size for size in range(1, len(board) + 2) if not holds(board, colour, *graph(f"k{size}"))) - 1


@lru_cache(maxsize=1 << 16)
def relabelled(board: Board, ranks: tuple[int, ...]) -> Board:
    """The least relabelling that keeps the order of `ranks`, by colour refinement and backtracking."""
    marks = [(ranks[v], sorted(zip(row, ranks, strict=True))) for v, row in enumerate(board)]
    finer = tuple(map(sorted(marks).index, marks))
    if finer != ranks:
        return relabelled(board, finer)
    order = sorted(range(len(board)), key=ranks.__getitem__)
    tied = [v for v in order if ranks.count(ranks[v]) > 1]
    if not tied:
        return tuple(tuple(board[v][w] for w in order) for v in order)
    cell = [v for v in tied if ranks[v] == ranks[tied[0]]]
    twins = all(board[v][w] == board[cell[0]][w] for v in cell for w in order if w not in (v, cell[0]))
    singled = (
        tuple(rank + (w in cell and w != v) for w, rank in enumerate(ranks))
        for v in cell[: 1 if twins else None]
    )
    return min(relabelled(board, split) for split in singled)


def check(path: str) -> str:
    with Path(path).open(encoding="utf-8-sig") as file:
        lines = [line.strip() for line in file if line.strip()]
    heading = dict(line.split(" ", 1) for line in lines[:4])
    if (
        list(heading) != ["retrograde", "game", "position", "value"]
        or heading["retrograde"] != "certificate 1"
    ):
        refuse("this is not a certificate of an edge-colouring game")
    game, claims = Game(heading["game"]), [line.split(" ", 3) for line in lines[4:]]
    listed: dict[tuple[str, Board], float] = {}
    for kind, plies, _, text in claims:
        key = kind, game.name(game.board(text))
        listed[key] = min(listed.get(key, float("inf")), int(plies) if kind in ("win", "loss") else 0)

    def is_proven(kind: str, board: Board, bound: float) -> bool:
        """Whether `kind` holds for the player to move. A win or a loss must take fewer plies than `bound`."""
        bound = bound if kind in ("win", "loss") else 2
        if (result := game.result(board)) is not None:
            return -result in RESULTS_ALLOWED[kind]
        if listed.get((kind, game.name(board)), bound) < bound:
            return True
        return (
            kind in ("win", "no-loss")
            and bound > 1
            and any(game.result(b) == 1 for _, b in game.moves(board))
        )

    for kind in {"win": ["win"], "loss": ["loss"], "draw": ["no-loss", "no-win"]}[heading["value"]]:
        if not is_proven(kind, game.board(heading["position"]), float("inf")):
            refuse(f"there is no `{kind}` line for {heading['position']}")
    for kind, plies, chosen, text in claims:
        board = game.board(text)
        moves = [move for move in game.moves(board) if kind in ("loss", "no-win") or move[0] == chosen]
        if game.result(board) is not None or not moves:
            refuse(f"{chosen} is not legal at {text}")
        for move, after in moves:
            if not is_proven(OF_THE_OPPONENT[kind], after, int(plies) if kind in ("win", "loss") else 0):
                refuse(f"{move} at {text} does not bear out `{kind}`")
    return f"{heading['game']} at {heading['position']} is a {heading['value']} for the player to move"


if __name__ == "__main__":
    try:
        print(check(sys.argv[1]) if len(sys.argv) == 2 else __doc__)
    except (OSError, ValueError, LookupError) as error:
        refuse(f"the file cannot be read: {error!r}")
