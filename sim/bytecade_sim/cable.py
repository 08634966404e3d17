"""A link cable between two simulators, over TCP. Either may start first, or come back later."""

import re
import socket
import time
from contextlib import suppress

from bytecade import TICKS_PER_SECOND
from bytecade_sim.user_files import UserError, start_of

_LOOPBACK = "127.0.0.1"
_RETRY_SECONDS = 0.5
_CONNECT_SECONDS = 0.05
_HOST = re.compile(r"[\w.:%-]+")


def _host_and_port(address: str) -> tuple[str, int]:
    host, _, port = address.strip().rpartition(":")
    shown = start_of(address)
    if not (port.isdecimal() and len(port) <= 5 and 0 < int(port) < 65536):
        raise UserError(f"{shown}: expected PORT or HOST:PORT, with a port from 1 to 65535")
    host = host.removeprefix("[").removesuffix("]") or _LOOPBACK
    with suppress(UnicodeError):
        # As `socket` will, which refuses an empty or overlong part.
        if _HOST.fullmatch(host) and host.encode("idna"):
            return host, int(port)
    raise UserError(f"{shown}: expected a host's name or address before the port")


class Socket:
    def __init__(self, address: str, listen: bool) -> None:
        self.address = _host_and_port(address)
        self._peer: socket.socket | None = None
        self._server: socket.socket | None = None
        self._tried = 0.0
        if listen:
            family = socket.AF_INET6 if ":" in self.address[0] else socket.AF_INET
            try:
                self._server = socket.create_server(self.address, family=family)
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
