"""Running the application on a port."""

import errno
import gc
import socket

import uvicorn
from anyio import from_thread

from knockback._errors import KnockbackError
from knockback._server.app import create_app
from knockback._server.settings import LOOPBACK, ServerSettings
from knockback._store.store import Store


def listen(port: int, lan: bool) -> socket.socket:
    """Bound before anything is printed, so that a port in use is a plain error."""
    try:
        listener = socket.create_server(("" if lan else LOOPBACK, port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise KnockbackError(
                f"Port {port} is in use, perhaps by Knockback itself: try "
                f"http://{LOOPBACK}:{port}/. Or choose another with --port."
            ) from None
        raise KnockbackError(f"Cannot use port {port}: {error.strerror}. Try --port.") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def serve(store: Store, settings: ServerSettings, listener: socket.socket) -> None:
    async def relisten(lan: bool) -> None:
        """Connections that are open stay open."""
        for each in server.servers:
            each.close()
        try:
            reopened = listen(settings.port, lan)
        except KnockbackError:
            await server.startup([listen(settings.port, not lan)])
            raise
        await server.startup([reopened])

    class Server(uvicorn.Server):
        async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
            await super().shutdown(sockets)
            app.state.poster.stop()

    app = create_app(store, settings, lambda lan: from_thread.run(relisten, lan))
    config = uvicorn.Config(
        app,
        lifespan="off",  # it would run again at each `relisten`
        log_level="warning",
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=3,
        ws="none",
    )
    server = Server(config)
    app.state.poster.start()
    gc.freeze()  # or a full collection walks all that was imported, in the middle of an answer
    server.run([listener])
