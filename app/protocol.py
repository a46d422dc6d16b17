"""uvicorn's faster HTTP parser, with a limit on a request's head and room for our longest links."""

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from app.network import MAX_REQUEST_HEAD_BYTES

LONGEST_PARSED_URL = 65_535
LINGER_SECONDS = 2  # closing while the visitor still sends would lose them the refusal

_MESSAGE = (
    f"This address and its headers have more than {MAX_REQUEST_HEAD_BYTES:,} bytes. "
    "Open a long scenario as a file.\n"
).encode()
_REFUSAL = (
    b"HTTP/1.1 414 URI Too Long\r\ncontent-type: text/plain\r\nconnection: close\r\n"
    b"content-length: %d\r\n\r\n%s" % (len(_MESSAGE), _MESSAGE)
)


class BoundedProtocol(HttpToolsProtocol):
    _room = MAX_REQUEST_HEAD_BYTES  # what may yet arrive before the head ends, or a body goes on

    def data_received(self, data: bytes) -> None:
        while data and self._room and not self.transport.is_closing():
            part, data = data[: self._room], data[self._room :]
            self._room -= len(part)
            super().data_received(part)
            if not self._room:
                self.transport.write(_REFUSAL)
                self.loop.call_later(LINGER_SECONDS, self.transport.close)

    def on_headers_complete(self) -> None:
        self._room, query = MAX_REQUEST_HEAD_BYTES, b""
        if len(self.url) > LONGEST_PARSED_URL:
            self.url, _, query = self.url.partition(b"?")
        super().on_headers_complete()
        if query:
            self.scope["query_string"] = query

    def on_body(self, body: bytes) -> None:
        self._room = MAX_REQUEST_HEAD_BYTES
        super().on_body(body)
