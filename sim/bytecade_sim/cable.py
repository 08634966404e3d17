"""A link cable between two simulators, over TCP. Either may start first, or come back later."""

import socket
import time
from contextlib import suppress

from bytecade import TICKS_PER_SECOND
from bytecade_sim.user_files import UserError

_LOOPBACK = "127.0.0.1"
_RETRY_SECONDS = 0.5
_CONNECT_SECONDS = 0.05


class Socket:
    def __init__(self, address: str, listen: bool) -> None:
        host, _, port = address.rpartition(":")
        if not (port.isdecimal() and 0 < int(port) < 65536):
            raise UserError(f"{address}: expected PORT or HOST:PORT, with a port from 1 to 65535")
        self.address = (host or _LOOPBACK, int(port))
        self._peer: socket.socket | None = None
        self._server: socket.socket | None = None
        self._tried = 0.0
        if listen:
            try:
                self._server = socket.create_server(self.address)
            except OSError as error:
                raise UserError(f"cannot listen on {address}: {error.strerror}") from None
            self._server.setblocking(False)

    def send(self, data: bytes) -> None:
        if peer := self._connection():
            # Like a wire, this drops what the other end has no room for.
            with suppress(OSError):
                peer.send(data)

    def receive(self) -> bytes:
        peer = self._connection()
        if peer is None:
            return b""
        try:
            data = peer.recv(4096)
        except BlockingIOError:
            return b""
        except OSError:
            data = b""
        if not data:
            peer.close()
            self._peer = None
        return data

    def keep_pace(self) -> None:
        """For a run with no window, whose clock would otherwise leave the other side behind."""
        time.sleep(1 / TICKS_PER_SECOND)

    def close(self) -> None:
        for end in (self._peer, self._server):
            if end is not None:
                end.close()

    def _connection(self) -> socket.socket | None:
        if self._peer is None and (self._server or time.monotonic() > self._tried + _RETRY_SECONDS):
            self._tried = time.monotonic()
            with suppress(OSError):
                if self._server is not None:
                    self._peer = self._server.accept()[0]
                else:
                    self._peer = socket.create_connection(self.address, _CONNECT_SECONDS)
                self._peer.setblocking(False)
                self._peer.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return self._peer
