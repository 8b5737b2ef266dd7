"""Answers for other sites' names on the box's own hotspot, including the checks by which a phone judges a network."""

import time
from collections.abc import Callable

from flask import Request, Response

_APPLE = "<HTML><HEAD><TITLE>Success</TITLE></HEAD><BODY>Success</BODY></HTML>"
_CHECKS = {
    "/generate_204": "",
    "/gen_204": "",
    "/hotspot-detect.html": _APPLE,
    "/library/test/success.html": _APPLE,
    "/connecttest.txt": "Microsoft Connect Test",
    "/ncsi.txt": "Microsoft NCSI",
    "/canonical.html": '<meta http-equiv="refresh" content="0;url=https://support.mozilla.org/kb/captive-portal"/>',
    "/success.txt": "success\n",
}
"""These are the replies that each system expects of a network that it may stay on."""
VISIT_SECONDS = 6 * 3600
"""A phone that comes back after longer than this is led to the join page again."""


def is_for_a_person(request: Request) -> bool:
    """Says whether a request asks for HTML by name. A browser does, and a system's check never does."""
    return "text/html" in request.headers.get("Accept", "")


class Portal:
    """A captive portal, which sends a newcomer's check to the join page. After that the phone's checks succeed.

    `is_guest` says whether an address is on the hotspot, which also limits how many are remembered.
    """

    def __init__(
        self,
        join_page: str,
        is_guest: Callable[[str], bool],
        on_arrival: Callable[[], None] = lambda: None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._join_page, self._is_guest, self._on_arrival, self._clock = join_page, is_guest, on_arrival, clock
        self._visit_ends: dict[str, float] = {}

    def note_arrival(self, address: str) -> None:
        if self._is_guest(address):
            self._visit_ends[address] = self._clock() + VISIT_SECONDS
            self._on_arrival()

    def answer(self, request: Request) -> Response | None:
        """Answers a request that was meant for another site, and gives away nothing but the join page's address."""
        if not self._is_guest(address := request.remote_addr or ""):
            return None
        has_arrived = self._clock() < self._visit_ends.get(address, 0)
        if has_arrived and request.path in _CHECKS and not is_for_a_person(request):
            text, kind = _CHECKS[request.path], "text/html" if request.path.endswith(".html") else "text/plain"
            return Response(text, 200 if text else 204, mimetype=kind)
        return Response(status=302, headers={"Location": self._join_page})
