"""From another device, the PIN and the login travel only over HTTPS."""

import re

import pytest

from tests.support.daemon import AS_HOST

PLAIN, SECURE = "http://panicbox.local:8080", "https://panicbox.local:8443"
PHONE, BOX = "192.0.2.7", "127.0.0.1"
PROXIED = {"X-Forwarded-For": PHONE}


def ask(rig, route, site, address=PHONE, headers=None, **more):
    method, path = route.split()
    client = rig.app.test_client(use_cookies=False)
    return client.open(site + path, method=method, headers=headers, environ_base={"REMOTE_ADDR": address}, **more)


def log_in(rig, site, address=PHONE, headers=None):
    return ask(rig, "POST /admin", site, address, headers, data={"pin": rig.pin.secrets()[0]})


def cookie_of(reply):
    return reply.headers["Set-Cookie"].partition(";")[0]


def is_let_in(rig, cookie, site, address=PHONE, headers=None):
    return ask(rig, "GET /api/games", site, address, {"Cookie": cookie, **(headers or {})}).status_code == 200


def link_in(reply):
    return re.findall(r'href="(https://.*?)"', reply.text)


@pytest.mark.parametrize("path", ["/admin", "/admin/report/games/1", "/admin/report/classes/2"])
@pytest.mark.parametrize("name", ["panicbox.local", "10.42.0.1", "[2001:db8::1]"])
def test_a_hosts_page_over_plain_http_explains_the_warning_and_links_to_https(rig, name, path):
    reply = ask(rig, f"GET {path}", f"http://{name}:8080")
    assert (reply.status_code, link_in(reply)) == (200, [f"https://{name}:8443{path}"])
    assert "will warn you" in reply.text and "allow_plain_http" in reply.text
    assert "<form" not in reply.text


@pytest.mark.parametrize(("address", "headers"), [(PHONE, {}), (BOX, PROXIED), (BOX, {"Forwarded": f"for={PHONE}"})])
def test_a_pin_over_plain_http_is_not_looked_at(rig, address, headers):
    right = log_in(rig, PLAIN, address, headers)
    wrong = [ask(rig, "POST /admin", PLAIN, address, headers, data={"pin": "0"}) for _ in range(40)]
    assert {(reply.status_code, reply.text) for reply in wrong} == {(403, right.text)}
    assert "Set-Cookie" not in right.headers
    assert log_in(rig, SECURE, address).status_code == 303  # and they used up no tries


def test_a_login_over_https_is_never_sent_or_honoured_in_the_clear(rig):
    reply = log_in(rig, SECURE)
    assert {"Secure", "HttpOnly", "SameSite=Strict"} < set(reply.headers["Set-Cookie"].split("; "))
    assert "Strict-Transport-Security" not in reply.headers  # or a browser would allow no way past the warning
    cookie = cookie_of(reply)
    assert is_let_in(rig, cookie, SECURE)
    for sent in (cookie, cookie.removeprefix("__Host-")):
        assert not is_let_in(rig, sent, PLAIN)
        assert link_in(ask(rig, "GET /admin", PLAIN, headers={"Cookie": sent}))


def test_the_box_itself_logs_in_over_plain_http_and_that_login_is_no_use_elsewhere(rig):
    reply = log_in(rig, PLAIN, BOX)
    assert "Secure" not in reply.headers["Set-Cookie"]
    cookie = cookie_of(reply)
    assert is_let_in(rig, cookie, PLAIN, BOX)
    assert not is_let_in(rig, cookie, PLAIN)
    assert not is_let_in(rig, cookie, PLAIN, BOX, PROXIED)
    assert not is_let_in(rig, cookie, SECURE)
    assert not is_let_in(rig, f"__Host-{cookie}", SECURE)


def test_a_browser_that_still_has_a_plain_login_is_told_to_drop_it(rig):
    reply = ask(rig, "GET /admin", PLAIN, headers={"Cookie": "panicbox_host=old"})
    assert reply.headers["Set-Cookie"].startswith("panicbox_host=; Expires=Thu, 01 Jan 1970")


def test_logging_out_over_https_ends_the_login_and_removes_its_cookie(rig):
    cookie = cookie_of(log_in(rig, SECURE))
    token = re.search('name="csrf" content="(.*?)"', ask(rig, "GET /admin", SECURE, headers={"Cookie": cookie}).text)[1]
    reply = ask(rig, "POST /admin/logout", SECURE, headers={"Cookie": cookie, "X-CSRF-Token": token})
    assert (cookie_of(reply), "Secure" in reply.headers["Set-Cookie"]) == ("__Host-panicbox_host=", True)
    assert not is_let_in(rig, cookie, SECURE)


@pytest.mark.parametrize("site", [PLAIN, SECURE])
def test_the_bearer_token_works_either_way(rig, site):
    assert ask(rig, "GET /api/games", site, headers=AS_HOST).status_code == 200


def test_only_a_proxy_on_the_box_is_believed_when_it_says_https(rig):
    headers = {**PROXIED, "X-Forwarded-Proto": "https"}
    reply = log_in(rig, PLAIN, BOX, headers)
    assert "Secure" in reply.headers["Set-Cookie"]
    assert is_let_in(rig, cookie_of(reply), PLAIN, BOX, headers)
    assert log_in(rig, PLAIN, PHONE, headers).status_code == 403
    assert log_in(rig, PLAIN, BOX, {**PROXIED, "X-Forwarded-Proto": "http"}).status_code == 403


def test_with_https_off_the_page_says_what_the_owner_can_do(rig):
    rig.auth.https_port = None
    reply = ask(rig, "GET /admin", PLAIN, BOX, PROXIED)
    assert (link_in(reply), "--https-port" in reply.text, "<form" in reply.text) == ([], True, False)


def test_the_owner_can_allow_plain_http_and_take_it_back(make_box):
    rig = make_box("[box]\nallow_plain_http = true")
    assert "<form" in ask(rig, "GET /admin", PLAIN).text
    plain, secure = (cookie_of(log_in(rig, site)) for site in (PLAIN, SECURE))
    assert is_let_in(rig, plain, PLAIN) and is_let_in(rig, f"{plain}; {secure}", SECURE)
    rig.close()
    rig = make_box()
    assert [is_let_in(rig, plain, PLAIN), is_let_in(rig, f"__Host-{plain}", SECURE)] == [False, False]
    assert is_let_in(rig, secure, SECURE)
