"""The workbench on a port of this machine."""

import errno
import socket
from collections.abc import Callable, Sequence

import uvicorn

from cluesmith import Error, Puzzle
from cluesmith.web.app import workbench

HOST = "127.0.0.1"


def serve(
    puzzles: Sequence[Puzzle],
    port: int,
    seconds: float,
    announce: Callable[[str], None],
    lenient: bool = False,
) -> None:
    """Serve until Ctrl-C. `announce` gets the page's address once a browser may ask for it."""
    config = uvicorn.Config(
        workbench(puzzles, seconds, lenient),
        log_level="warning",
        ws="none",
        proxy_headers=False,
        server_header=False,
    )
    with _listener(port) as listener:
        address = f"http://{HOST}:{listener.getsockname()[1]}/"
        _Server(config, on_ready=lambda: announce(address)).run([listener])


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, on_ready: Callable[[], None]) -> None:
        super().__init__(config)
        self._on_ready = on_ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._on_ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # Hanging up calls off the work in hand, which Ctrl-C would otherwise wait for.
        for connection in list(self.server_state.connections):
            connection.transport.close()
        await super().shutdown(sockets)


def _listener(port: int) -> socket.socket:
    try:
        listener = socket.create_server((HOST, port))
    except OSError as error:
        busy = error.errno == errno.EADDRINUSE
        cause = "is in use, perhaps by another workbench" if busy else "cannot be opened"
        raise Error(f"port {port} {cause}; choose one with --port, or any with --port 0") from None
    # Connections inherit this. Without it a reply's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
