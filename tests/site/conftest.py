"""The built site, served on this machine and opened in headless Chromium."""

import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import sync_playwright

from tests.site.built import SITE


class QuietHandler(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def end_headers(self):
        self.send_header("Cache-Control", "max-age=3600")  # so that scripts are compiled once
        super().end_headers()

    def log_message(self, *args):
        pass


@pytest.fixture(scope="session")
def site():
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=SITE)) as server:
        server.handle_error = lambda *args: None  # a closed page drops its connections
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        flags = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
        flags += ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)


@pytest.fixture(scope="session")
def tab(browser, site):
    """One tab serves every test, as a new one would double their time. And its list of faults."""
    context = browser.new_context(
        base_url=site,
        viewport={"width": 390, "height": 800},
        permissions=["clipboard-read", "clipboard-write"],
    )
    context.add_init_script("localStorage.clear(); sessionStorage.clear()")
    page, faults = context.new_page(), []
    page.on("request", lambda request: request.url.startswith(site) or faults.append(request.url))
    page.on("console", lambda m: m.type == "error" and faults.append((m.text, m.location["url"])))
    page.on("pageerror", lambda error: faults.append(error))
    page.on("response", lambda response: response.status >= 400 and faults.append(response.url))
    return page, faults


@pytest.fixture
def page(tab):
    """A phone's screen. A console error, a failed load or a request to elsewhere fails the test."""
    page, faults = tab
    faults.clear()
    page.emulate_media(color_scheme="light")
    yield page
    assert faults == []
