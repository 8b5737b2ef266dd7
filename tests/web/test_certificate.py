import errno
import ssl
import sys
from contextlib import suppress
from datetime import UTC, datetime

import pytest
from cryptography import x509
from cryptography.x509.oid import ExtendedKeyUsageOID

from appliance.system import certificate
from appliance.system.certificate import FILE, tls_context
from tests.support.daemon import past_the_warning


def served(context, client=None):
    """The certificate that a client is shown in a whole handshake."""
    up, down = ssl.MemoryBIO(), ssl.MemoryBIO()
    ours = (client or past_the_warning()).wrap_bio(down, up, server_hostname="panicbox.local")
    for end in [ours, context.wrap_bio(up, down, server_side=True)] * 3:
        with suppress(ssl.SSLWantReadError):
            end.do_handshake()
    return x509.load_der_x509_certificate(ours.getpeercert(binary_form=True))


def test_it_is_private_and_the_same_at_each_start(tmp_path):
    assert served(tls_context(tmp_path)) == served(tls_context(tmp_path))
    assert [(path.name, path.stat().st_mode & 0o777) for path in tmp_path.iterdir()] == [(FILE, 0o600)]


def test_it_is_valid_on_any_day_and_has_what_browsers_ask_for(tmp_path):
    context = tls_context(tmp_path)
    made = served(context, ssl.create_default_context(cafile=tmp_path / FILE))
    assert (made.not_valid_before_utc, made.not_valid_after_utc.year) == (datetime.fromtimestamp(0, UTC), 9999)
    extension = made.extensions.get_extension_for_class
    assert list(extension(x509.ExtendedKeyUsage).value) == [ExtendedKeyUsageOID.SERVER_AUTH]
    assert not extension(x509.BasicConstraints).value.ca  # so trusting it trusts no other site


def test_no_two_boxes_share_an_issuer_or_a_serial_number(tmp_path_factory):
    one, other = (served(tls_context(tmp_path_factory.mktemp("data"))) for _ in range(2))
    assert one.issuer != other.issuer and one.serial_number != other.serial_number


@pytest.mark.parametrize(
    "damage",
    [lambda _: b"", lambda pem: pem[:-200], lambda pem: pem[:-60] + pem[-60:-40].swapcase() + pem[-40:]],
    ids=["empty", "cut short", "a changed signature"],
)
def test_a_damaged_one_is_made_again(tmp_path, damage):
    first = served(tls_context(tmp_path))
    (tmp_path / FILE).write_bytes(damage((tmp_path / FILE).read_bytes()))
    second = served(tls_context(tmp_path))
    assert first.issuer != second.issuer
    assert served(tls_context(tmp_path)) == second


@pytest.mark.parametrize("cause", [errno.EROFS, errno.ENOSPC])
def test_a_disk_that_takes_nothing_still_leaves_https(tmp_path, monkeypatch, cause):
    def refuse(*_):
        raise OSError(cause, "no")

    monkeypatch.setattr(certificate, "write_whole", refuse)
    assert "panicbox" in served(tls_context(tmp_path)).subject.rfc4514_string()
    assert list(tmp_path.iterdir()) == []


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_the_daemon_never_loads_cryptography(make_daemon):
    daemon = make_daemon("--https-port", 0)
    assert daemon.https.api("GET /healthz") == {"ok": True}
    with open(f"/proc/{daemon.process.pid}/maps") as loaded:
        assert "cryptography" not in loaded.read()


def test_a_box_that_cannot_make_one_plays_on_and_says_why(make_daemon, tmp_path):
    (tmp_path / "cryptography.py").write_text("raise ImportError('cryptography is broken')")
    daemon = make_daemon("--https-port", 0, env={"PYTHONPATH": str(tmp_path)})
    with pytest.raises(OSError):
        daemon.https.api("GET /healthz")
    assert b"HTTPS is off" in daemon.request("GET /admin", headers={"X-Forwarded-For": "192.0.2.7"})[1]
    assert "cryptography is broken" in str(daemon.api("GET /api/doctor"))
