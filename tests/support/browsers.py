"""Website clients, each in a real Chromium context with separate storage."""

import atexit
import json
import os
import re
import shutil
import signal
import subprocess
import time
from contextlib import contextmanager
from functools import cache

from playwright.sync_api import Error, expect, sync_playwright
from twisted.trial.unittest import SkipTest
from websockets.sync.client import connect

from tests.support.cases import SubprocessTestCase
from tests.support.transports import TIMEOUT_SECONDS

SKIP_REASON = "needs Chromium: apt-get install chromium-headless-shell, or playwright install"
# The headless shell needs a quarter of the work to open a window.
EXECUTABLE_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser")

expect.set_options(timeout=TIMEOUT_SECONDS * 1000)


@cache
def start_playwright():
    playwright = sync_playwright().start()
    atexit.register(playwright.stop)
    return playwright


def find_system_chromium():
    return next(filter(None, map(shutil.which, EXECUTABLE_NAMES)), None)


def wait_until(condition):
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while not condition():
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.02)


@cache
def launch_chromium():
    """Launch the system's Chromium, or else Playwright's. Return None if neither exists."""
    playwright, executable_path = start_playwright(), find_system_chromium()
    try:
        return playwright.chromium.launch(executable_path=executable_path)
    except Error:
        if executable_path:
            raise
        return None


class BrowserPage:
    """One tab. Elements are located by role and accessible name."""

    def __init__(self, page, site):
        self.page, self.site = page, site

    def open_route(self, route):
        self.page.goto(route if route.startswith(("http:", "about:")) else f"{self.site}#{route}")

    def get_button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def click(self, *names):
        for name in names:
            self.get_button(name).last.click()

    def get_cell(self, label_prefix):
        """Return the first visible board cell whose label starts with `label_prefix`."""
        return self.page.locator(f'.cell[aria-label^="{label_prefix},"]:visible').first

    def click_cells(self, *cells):
        for label_prefix in cells:
            self.get_cell(label_prefix).click()

    def submit_form(self, button_name, **fields):
        form = self.page.locator("form").filter(has=self.get_button(button_name))
        for name, value in fields.items():
            form.locator(f"[name={name}]").fill(value)
        form.get_by_role("button", name=button_name, exact=True).click()

    def send_chat(self, text):
        self.page.get_by_label("Say something").fill(text)
        self.page.keyboard.press("Enter")

    def expect_text(self, text, selector="body"):
        expect(self.page.locator(selector)).to_contain_text(text, use_inner_text=True)

    def expect_cell(self, label):
        expect(self.page.locator(f'.cell[aria-label="{label}"]').first).to_be_visible()

    def expect_name(self, name):
        expect(self.page.locator("#you")).to_have_text(name)

    @property
    def match(self):
        expect(self.page).to_have_url(re.compile(r"#match/m\d+"))
        return re.search(r"#match/(m\d+)", self.page.url)[1]


class DevToolsBrowser:
    """A Chromium process of its own, whose tabs can really be hidden, frozen or suspended.

    Playwright emulates focus for every page that it attaches to, which keeps the page visible and
    running. So this uses the DevTools protocol directly.
    """

    def __init__(self, test):
        self._page_errors, self._request_id = test.page_errors, 0
        directory = test.directory / "chromium"
        command = [
            find_system_chromium() or start_playwright().chromium.executable_path,
            *("--headless", "--no-sandbox", "--disable-background-networking"),
            *("--remote-debugging-port=0", f"--user-data-dir={directory}"),
        ]
        self._process = subprocess.Popen(
            command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, start_new_session=True
        )
        test.addCleanup(self._process.wait)
        test.addCleanup(os.killpg, self._process.pid, signal.SIGKILL)
        port_file = directory / "DevToolsActivePort"
        wait_until(lambda: port_file.exists() and len(port_file.read_text().split()) == 2)
        port, path = port_file.read_text().split()
        connection = connect(f"ws://127.0.0.1:{port}{path}", proxy=None)
        self._socket = connection.__enter__()
        test.addCleanup(connection.__exit__, None, None, None)
        # An off-the-record context writes nothing into `directory` while that is being deleted.
        self._context = self.send("Target.createBrowserContext")

    def send(self, method, session=None, **params):
        self._request_id += 1
        request = {"id": self._request_id, "method": method, "params": params}
        self._socket.send(json.dumps(request | ({"sessionId": session} if session else {})))
        while (message := json.loads(self._socket.recv(TIMEOUT_SECONDS))).get(
            "id"
        ) != self._request_id:
            if message.get("method") == "Runtime.exceptionThrown":
                self._page_errors.append(message["params"]["exceptionDetails"])
        assert "result" in message, message
        return message["result"]

    def open_tab(self, url):
        target = self.send("Target.createTarget", url=url, newWindow=True, **self._context)
        session = self.send("Target.attachToTarget", flatten=True, **target)["sessionId"]
        self.send("Runtime.enable", session)
        return DevToolsTab(self, session)

    @contextmanager
    def suspend(self):
        """Stop all its processes. Its sockets stay open, and its pages get no event."""
        os.killpg(self._process.pid, signal.SIGSTOP)
        try:
            yield
        finally:
            os.killpg(self._process.pid, signal.SIGCONT)


class DevToolsTab:
    def __init__(self, browser, session):
        self.browser, self._session = browser, session

    def send(self, method, **params):
        return self.browser.send(method, self._session, **params)

    def evaluate(self, expression):
        reply = self.send("Runtime.evaluate", expression=expression, returnByValue=True)
        assert "exceptionDetails" not in reply, reply
        return reply["result"].get("value")

    def get_text(self, selector):
        return self.evaluate(f"document.querySelector({selector!r})?.innerText ?? ''")

    def wait_for_text(self, text, selector="body"):
        wait_until(lambda: text in self.get_text(selector))

    def click(self, name):
        get_button = f"""[...document.querySelectorAll("button")]
            .find((each) => (each.ariaLabel ?? each.textContent) === {name!r})"""
        wait_until(lambda: self.evaluate(f"Boolean({get_button})"))
        self.evaluate(f"{get_button}.click()")

    def set_visible(self, is_visible):
        window = self.send("Browser.getWindowForTarget")["windowId"]
        state = "normal" if is_visible else "minimized"
        self.send("Browser.setWindowBounds", windowId=window, bounds={"windowState": state})
        wait_until(lambda: self.evaluate("document.hidden") != is_visible)

    @contextmanager
    def freeze(self):
        """Hide and freeze the tab, as a phone does with one in the background."""
        self.set_visible(False)
        self.send("Page.setWebLifecycleState", state="frozen")
        yield
        self.send("Page.setWebLifecycleState", state="active")
        self.set_visible(True)


class BrowserTestCase(SubprocessTestCase):
    """A test fails if a page throws, violates its security policy or requests another host."""

    options = ()

    def setUp(self):
        if launch_chromium() is None:
            raise SkipTest(SKIP_REASON)
        super().setUp()
        self.start_server(*self.options)
        self.site = f"http://127.0.0.1:{self.ports['web']}/"
        self.page_errors = []

    def tearDown(self):
        self.assertEqual(self.page_errors, [])
        self.assertNotIn("Traceback", self.read_log())

    def open_browser(self, name=None, route="lobby", **device):
        context = launch_chromium().new_context(reduced_motion="reduce", **device)
        self.addCleanup(context.close)
        context.set_default_timeout(TIMEOUT_SECONDS * 1000)
        if name:
            context.add_init_script(f"localStorage.guestName ??= JSON.stringify({name!r})")
        tab = self.open_tab(context, route)
        if name:
            tab.expect_name(name)
        return tab

    def open_tab(self, context, route="lobby"):
        page = context.new_page()
        page.on("pageerror", lambda error: self.page_errors.append(error.stack or error.message))
        page.on("dialog", lambda dialog: self.page_errors.append(dialog.message))
        page.on("console", self._record_policy_violation)
        page.on("request", self._record_foreign_request)
        tab = BrowserPage(page, self.site)
        tab.open_route(route)
        return tab

    def start_quick_match(self, game, tab, opponent):
        """Start a match with the protocol client `opponent` in the second seat. Return its id."""
        tab.click(f"Quick match: {game.capitalize()}")
        match = tab.match
        opponent.expect_ok(f"{match} lobby.join")
        opponent.expect_ok(f"{match} lobby.ready")
        opponent.expect_match_event(match, "game.start", after=("lobby.update",))
        tab.expect_text("Your turn", ".doing")
        return match

    def _record_policy_violation(self, message):
        if re.search("Content.Security.Policy|Trusted", message.text):
            self.page_errors.append(message.text)

    def _record_foreign_request(self, request):
        if not request.url.startswith((self.site, "blob:")):
            self.page_errors.append(request.url)
