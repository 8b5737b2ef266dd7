"""A phone in Safari's engine: Debian's WebKitGTK, driven through WebDriver."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By

from tests.browser.pages import OUT_OF_VIEW, SIZES
from tests.support.daemon import eventually

# The window cannot be narrower than its tool bar.
SMALL_TOOL_BAR = "* { min-width: 0; padding: 0; margin: 0; }"

NOTE_ERRORS = """
  window.errors = [];
  addEventListener("error", (event) => errors.push(event.message));
  addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
  addEventListener("securitypolicyviolation", (event) => errors.push(event.blockedURI));
"""


@contextmanager
def start_webkit(folder):
    if missing := [program for program in ("WebKitWebDriver", "Xvfb") if not shutil.which(program)]:
        give_up = pytest.fail if shutil.which("apt-get") else pytest.skip
        give_up(f"no {' or '.join(missing)}: `make test` installs Debian's webkit2gtk-driver and xvfb")
    (folder / "gtk-3.0").mkdir()
    (folder / "gtk-3.0/gtk.css").write_text(SMALL_TOOL_BAR)
    with subprocess.Popen(["Xvfb", "-displayfd", "1", "-nolisten", "tcp"], stdout=subprocess.PIPE) as xvfb:
        try:
            settings = {
                "DISPLAY": f":{int(xvfb.stdout.readline())}",
                "GDK_BACKEND": "x11",
                "GIO_USE_PROXY_RESOLVER": "dummy",
                "WEBKIT_DISABLE_COMPOSITING_MODE": "1",  # there is no GPU
                "XDG_CACHE_HOME": str(folder),
                "XDG_CONFIG_HOME": str(folder),
                "XDG_DATA_HOME": str(folder),
            }
            service = webdriver.WebKitGTKService(env=os.environ | settings, log_output=str(folder / "webkit.log"))
            options = webdriver.WebKitGTKOptions()
            options.accept_insecure_certs = True
            with webdriver.WebKitGTK(options=options, service=service) as driver:
                yield driver
        finally:
            xvfb.terminate()


class WebKitPhone:
    """Its finger is a mouse, since this WebKit's driver makes no touches."""

    def __init__(self, driver, port, code):
        self._driver = driver
        self.run = driver.execute_script
        # With the dot it is not a secure context, so the page gets what it gets on a LAN.
        driver.get(f"http://localhost.:{port}/play#{code}")
        self.run(NOTE_ERRORS)
        self.turn("phone")

    def turn(self, size):
        width, height = SIZES[size]
        bars = self.run("return outerHeight - innerHeight")
        self._driver.set_window_size(width, height + bars)
        eventually(lambda: self.run("return [innerWidth, innerHeight]") == [width, height], every=0.05)

    def reload(self):
        assert self.run("return errors") == []
        self._driver.refresh()
        self.run(NOTE_ERRORS)

    def close(self):
        errors = self.run("return errors")
        self._driver.get("about:blank")
        assert errors == []

    def find(self, selector):
        return eventually(lambda: self._driver.find_elements(By.CSS_SELECTOR, selector), every=0.05)[0]

    def shows(self, selector, text):
        """Waits for that text."""
        read = "return [...document.querySelectorAll(arguments[0])].map((one) => one.textContent).join()"
        try:
            eventually(lambda: text in self.run(read, selector), every=0.05)
        except AssertionError:
            pytest.fail(f"{selector} shows {self.run(read, selector)!r}, not {text!r}")

    def tap(self, selector):
        self._finger().click(self.find(selector)).perform()

    @contextmanager
    def holding(self, selector):
        self._finger().click_and_hold(self.find(selector)).perform()
        yield
        self._finger().release().perform()

    def type(self, text):
        """Into whatever has the focus."""
        self._driver.switch_to.active_element.send_keys(text)

    def inspect(self, name):
        """Checks that every control is in view, both ways up. With SCREENSHOTS set, it keeps pictures there."""
        for size in ("sideways", "phone"):
            self.turn(size)
            if folder := os.environ.get("SCREENSHOTS"):
                Path(folder).mkdir(parents=True, exist_ok=True)
                self._driver.save_screenshot(Path(folder, f"webkit-{name}-{size}.png"))
            assert self.run(f"return ({OUT_OF_VIEW})()") == [], f"{name}, {size}"

    def _finger(self):
        return webdriver.ActionChains(self._driver, duration=0)
