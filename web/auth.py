"""Decides who counts as the host, and which requests may come in at all."""

import hashlib
import hmac
import ipaddress
import secrets
import socket
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable
from typing import Literal, Protocol, TypeAlias
from urllib.parse import urlsplit

from itsdangerous import Signer
from werkzeug.http import parse_cookie

from engine.rate import Allowance
from engine.values import SECOND, Nanos, Refused, Value
from engine.wording import say
from web.portal import Portal

Channel: TypeAlias = Literal["secure", "plain"]
COOKIES: dict[Channel, str] = {"secure": "__Host-panicbox_host", "plain": "panicbox_host"}
"""A browser shares cookies between ports, and lets no plain one replace a secure one. So each has its own name."""
LOGIN_SECONDS = 30 * 24 * 3600
ONLY_THE_HOST = "only the host may do this: log in with the PIN, or send the bearer token"


class Forbidden(Refused):
    status = 403


class NotHost(Refused):
    status = 401


class TooManyTries(Refused):
    status = 429


def is_loopback(address: str) -> bool:
    return address == "::1" or address.removeprefix("::ffff:").startswith("127.")


def _ascii(cookie: str) -> bytes:
    return cookie.encode("ascii", errors="replace")


def _same(given: str, expected: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), expected.encode(errors="replace"))


class Headers(Protocol):
    """A request's headers: Flask's, or a dictionary whose names are in lower case."""

    def get(self, name: str, /) -> str | None: ...


class Logins(Protocol):
    """The login cookies that have been given out and not yet ended."""

    def add(self, cookie: str) -> None: ...

    def remove(self, cookie: str) -> None: ...

    def __contains__(self, cookie: str) -> bool: ...


class Caller(Value, frozen=True):
    """The sender of a request, or the other end of a socket.

    `is_local` means on the box itself. `channel` is the kind of login that its connection may carry, or None where
    others could read one. `cookie` is its login for that channel, not yet checked, or empty.
    """

    is_local: bool
    channel: Channel | None
    cookie: str
    has_token: bool


def _cookie_for(channel: Channel | None, headers: Headers) -> str:
    """Returns the login cookie. Its channel is signed into it, so one overheard on plain HTTP is no use over HTTPS."""
    cookie = parse_cookie(headers.get("cookie") or "").get(COOKIES[channel], "") if channel else ""
    return cookie if cookie.startswith(f"{channel}-") else ""


class Auth:
    """Checks the PIN, logins, the bearer token and where a request comes from.

    `pin_and_key` gives the PIN and the key that signs logins, and changing either logs everyone out. `portal` answers
    for other sites' names. `https_port` is None while the box serves no HTTPS.
    """

    def __init__(
        self,
        pin_and_key: Callable[[], tuple[str, str]],
        token: str | None,
        logins: Logins,
        names: Iterable[str] = (),
        clock: Callable[[], Nanos] = time.monotonic_ns,
        portal: Portal | None = None,
        https_port: int | None = None,
        allow_plain_http: bool = False,
    ) -> None:
        self._pin_and_key, self._token, self._clock = pin_and_key, token, clock
        self._logins, self.portal = logins, portal
        self.https_port, self._allow_plain_http = https_port, allow_plain_http
        self._started = time.time(), clock()
        own = socket.gethostname().lower()
        short = own.partition(".")[0]
        self._names = {"localhost", "panicbox", "panicbox.local", own, short, f"{short}.local", *map(str.lower, names)}
        self._tries, self._all_tries = Allowance(5, 30 * SECOND), Allowance(30, 20 * SECOND)
        self._lock = threading.Lock()
        self._logged_out: deque[str] = deque(maxlen=1000)

    def is_own_name(self, host: str | None) -> bool:
        try:
            name = (urlsplit(f"//{host or ''}").hostname or "").rstrip(".")
            if name not in self._names:
                ipaddress.ip_address(name)
        except ValueError:
            return False
        return True

    def caller(self, address: str, scheme: str, headers: Headers) -> Caller:
        """Describes who sent a request or opened a socket. It reads no file, so the box's loop may call it."""
        # Behind a proxy on this machine everyone has its address, so a forwarding header rules out being local.
        is_forwarded = headers.get("forwarded") is not None or headers.get("x-forwarded-for") is not None
        is_local = is_loopback(address) and not is_forwarded
        # Only a proxy on this machine is believed: from any other, the last stretch is in the clear.
        is_secure = scheme in ("https", "wss") or (is_loopback(address) and headers.get("x-forwarded-proto") == "https")
        channel: Channel | None = "secure" if is_secure else "plain" if is_local or self._allow_plain_http else None
        return Caller(is_local, channel, _cookie_for(channel, headers), self._has_token(headers.get("authorization")))

    def check_source(self, host: str | None, origin: str | None) -> None:
        """Refuses a foreign name in Host, which is how DNS rebinding looks, and the Origin of another site's page."""
        if not self.is_own_name(host):
            raise Forbidden("Host: that is not one of this box's names; add it to box.host_names")
        if origin is not None and origin.lower() not in (f"http://{host}".lower(), f"https://{host}".lower()):
            raise Forbidden("Origin: the request comes from another site")

    def log_in(self, address: str, pin: str, channel: Channel) -> str:
        """Checks the PIN, and returns the value of the host's new cookie."""
        now = self._clock()
        with self._lock:
            # The box's own keyboard is spared the shared limit, so a class cannot lock its teacher out.
            wait = max(self._tries.wait(address, now), 0 if is_loopback(address) else self._all_tries.wait("", now))
            if wait:
                raise TooManyTries(say("login.too-many-pins", seconds=wait // SECOND + 1))
            if not _same(pin.strip(), self._pin_and_key()[0]):
                self._tries.spend(address, now)
                self._all_tries.spend("", now)
                raise NotHost(say("login.wrong-pin"))
        cookie = self._signer("login").sign(f"{channel}-{secrets.token_hex(16)}-{self._seconds()}").decode()
        self._logins.add(cookie)
        return cookie

    def log_out(self, cookie: str) -> None:
        self._logged_out.append(cookie)
        self._logins.remove(cookie)

    def has_login(self, cookie: str) -> bool:
        """Says whether a cookie is a good login. It reads the PIN's file, so it is not for the box's loop."""
        if not cookie or self.has_logged_out(cookie) or not self._signer("login").validate(_ascii(cookie)):
            return False
        began = cookie.partition(".")[0].rpartition("-")[2]
        is_fresh = began.isdigit() and self._seconds() - int(began) < LOGIN_SECONDS
        return is_fresh and cookie in self._logins

    def has_logged_out(self, cookie: str) -> bool:
        return cookie in self._logged_out

    def is_host(self, caller: Caller) -> bool:
        """Says whether a caller may read the host's pages. A change also needs `check_csrf`."""
        return caller.has_token or self.has_login(caller.cookie)

    def csrf_token(self, cookie: str) -> str:
        return self._signer("csrf").get_signature(_ascii(cookie)).decode()

    def check_csrf(self, caller: Caller, given: str) -> None:
        if not (caller.has_token or _same(given, self.csrf_token(caller.cookie))):
            raise Forbidden("X-CSRF-Token: it is missing or wrong; reload the page")

    def _has_token(self, authorization: str | None) -> bool:
        scheme, _, token = (authorization or "").partition(" ")
        return bool(self._token) and scheme.lower() == "bearer" and _same(token.strip(), self._token or "")

    def _seconds(self) -> int:
        """Returns the time in seconds, which keeps moving on even if a Pi with no network has its clock set back."""
        then, ticks = self._started
        return int(max(time.time(), then + (self._clock() - ticks) / SECOND))

    def _signer(self, purpose: str) -> Signer:
        pin, key = self._pin_and_key()
        return Signer(key, salt=f"{purpose}:{pin}", key_derivation="hmac", digest_method=hashlib.sha256)
