"""The web page, for any games."""

from __future__ import annotations

import ipaddress
import time
import weakref
from collections.abc import Iterable
from html import escape
from urllib.parse import quote

from . import _native
from ._calls import File, whole, working
from ._errors import InvalidError
from ._game import AnyGame, as_game

USUAL_PORT = 8421


class Server:
    """The web page and its API, served in the background until `close`, or the end of a `with` block.

    With no games it has the built-in ones. Port 0 is any free one. Anyone who can reach `host` can play
    and start solves, under that address or a name in `allow_hosts`.
    """

    def __init__(
        self,
        *games: AnyGame,
        port: int = 0,
        host: str = "127.0.0.1",
        allow_hosts: Iterable[str] = (),
        tables: File | None = None,
        memory: float | None = None,
    ) -> None:
        try:
            address = ipaddress.ip_address("127.0.0.1" if host.lower() == "localhost" else host)
        except ValueError:
            raise InvalidError(f"host must be an IP address, such as 127.0.0.1, not {host!r}") from None
        handles = [as_game(game)._handle for game in games]
        names = [allow_hosts] if isinstance(allow_hosts, str) else list(allow_hosts)
        with working(None, memory, None) as limits:
            self._handle = _native.Server(
                handles, (address, whole("port", port, 0, 65535)), names, tables, limits
            )
        # Its threads call Python, so they must stop before Python does. Until then it lasts, named or not.
        self._close = weakref.finalize(_native, self._handle.close)

    @property
    def url(self) -> str:
        """The front page."""
        return self._handle.url

    @property
    def games(self) -> list[str]:
        """What the page and the API call each game that was given."""
        return self._handle.names

    @property
    def link(self) -> str:
        """The board of the game, if one was given, and otherwise the front page."""
        return f"{self.url}#game={quote(self.games[0], safe=':,=')}" if len(self.games) == 1 else self.url

    def close(self) -> None:
        """Stops serving, and stops any solve in hand."""
        self._close()

    def __enter__(self) -> Server:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<Server at {self.link}>" if self._handle.is_running() else "<Server, closed>"

    def _repr_html_(self) -> str:
        return f'<a href="{escape(self.link)}" target="_blank">{escape(repr(self))}</a>'


def serve(
    *games: AnyGame,
    port: int = USUAL_PORT,
    host: str = "127.0.0.1",
    allow_hosts: Iterable[str] = (),
    open: bool = False,
    tables: File | None = None,
    memory: float | None = None,
) -> None:
    """Runs a `Server` until Ctrl-C. With `open`, the browser is sent to it."""
    with Server(
        *games, port=port, host=host, allow_hosts=allow_hosts, tables=tables, memory=memory
    ) as server:
        print(f"Retrograde is at {server.link}\nPress Ctrl-C to stop.", flush=True)
        try:
            if open:
                import webbrowser

                webbrowser.open(server.link)
            while server._handle.is_running():
                time.sleep(0.1)
        except KeyboardInterrupt:
            return
