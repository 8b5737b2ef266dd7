"""On the box's own hotspot every name leads here, and so do the checks by which a phone judges a network."""

from collections import deque
from collections.abc import Callable

from flask import Response

_APPLE = "<HTML><HEAD><TITLE>Success</TITLE></HEAD><BODY>Success</BODY></HTML>"
_CHECKS = {
    "/generate_204": "",
    "/gen_204": "",
    "/hotspot-detect.html": _APPLE,
    "/library/test/success.html": _APPLE,
    "/connecttest.txt": "Microsoft Connect Test",
    "/ncsi.txt": "Microsoft NCSI",
    "/success.txt": "success\n",
}
"""What each system expects of a network that it may stay on."""
_MOST_GUESTS = 254


class Portal:
    """A newcomer's check is sent to the join page, which the phone then offers. After that its checks succeed."""

    def __init__(self, join_page: str, is_open: Callable[[], bool]) -> None:
        self._join_page, self._is_open = join_page, is_open
        self._arrived: deque[str] = deque(maxlen=_MOST_GUESTS)

    def note_arrival(self, address: str) -> None:
        if self._is_open() and address not in self._arrived:
            self._arrived.append(address)

    def answer(self, address: str, path: str) -> Response | None:
        """For a request that was meant for another site. It gives away nothing but the join page's address."""
        if not self._is_open():
            return None
        if path in _CHECKS and address in self._arrived:
            kind = "text/html" if path.endswith(".html") else "text/plain"
            return Response(_CHECKS[path], 200 if _CHECKS[path] else 204, mimetype=kind)
        return Response(status=302, headers={"Location": self._join_page})
