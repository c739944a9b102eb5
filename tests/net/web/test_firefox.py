"""The main paths in Firefox, against real servers.

Mozilla's `marionette_driver` drives the installed Firefox, so nothing is downloaded. Playwright cannot: it needs either
its own build, or commands of WebDriver BiDi that Debian's Firefox does not have yet.
"""

import contextlib
import importlib
import importlib.util
import json
import os
import re
import socket
import subprocess
import time

import pytest

from eventgame.engine import catalog
from eventgame.engine.recorder import Recorder
from eventgame.formats.logfile import LogReader
from eventgame.story.rules.commands import EnterCode
from eventgame.story.rules.sequences import words_of
from tests.export.support import exported
from tests.net.web.conftest import PATIENCE_MS
from tests.net.web.driving import address
from tests.processes import (
    FIXTURES,
    ROOT,
    JsonClient,
    ServerProcess,
    eventgame,
    eventually,
    need,
    need_program,
    replay_json,
)

# marionette_driver imports it, for Android emulators.
pytestmark = [pytest.mark.filterwarnings("ignore:.telnetlib. is deprecated"), pytest.mark.long]

UPSTAIRS = FIXTURES / "upstairs-3.toml"
PUFFIN_POST = ROOT / "eventgame" / "story" / "games" / "puffin_post.toml"
# Asking Firefox for an element's role and name takes two round trips, so only likely elements are asked about.
ELEMENTS_OF_ROLE = {
    "button": "button",
    "dialog": "dialog, [role=dialog]",
    "form": "form",
    "heading": "h1, h2, h3",
    "list": "ul",
    "radio": "input",
    "textbox": "input",
}
LIKELY_ELEMENTS = """
const [within, selector, name] = arguments;
const words = (each) => [each.ariaLabel, each.alt, each.textContent, each.labels?.[0]?.textContent].join(" ");
return [...(within ?? document).querySelectorAll(selector)]
    .filter((each) => name.split(" ").every((word) => words(each).toLowerCase().includes(word)));
"""
# This runs in the browser's own process, so it hears of every page, from its first line and across reloads.
COLLECT_ERRORS = """
const errors = (window.pageErrors = []);
Services.console.registerListener((message) => {
    if (!(message instanceof Ci.nsIScriptError) || message.flags !== Ci.nsIScriptError.errorFlag) return;
    if (/^(content javascript|CSP)/i.test(message.category)) errors.push(message.toString());
});
"""
NO_BACKGROUND_REQUESTS = {
    "app.normandy.enabled": False,
    "app.update.auto": False,
    "browser.region.network.url": "",
    "browser.region.update.enabled": False,
    "browser.newtabpage.enabled": False,
    "browser.safebrowsing.downloads.enabled": False,
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "browser.search.update": False,
    "browser.startup.page": 0,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.usage.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.blocklist.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.trr.mode": 5,  # no DNS over HTTPS
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "telemetry.fog.test.localhost_port": -1,  # pings are dropped
    "toolkit.telemetry.enabled": False,
    "toolkit.telemetry.unified": False,
}


def proxy_preferences(port):
    """Send every request that is not for the loopback address to this port of it, and never anywhere else."""
    return {
        "network.proxy.type": 1,
        "network.proxy.http": "127.0.0.1",
        "network.proxy.http_port": port,
        "network.proxy.ssl": "127.0.0.1",
        "network.proxy.ssl_port": port,
        "network.proxy.allow_bypass": False,
        "network.proxy.failover_direct": False,
    }


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    """A Marionette session with a headless Firefox that has a new profile."""
    program = need_program("firefox-esr")
    need("marionette_driver", importlib.util.find_spec("marionette_driver"))
    from marionette_driver.marionette import Marionette

    profile = tmp_path_factory.mktemp("firefox")
    # Firefox writes in its home whatever the profile, and only heeds "services.settings.server" with this variable.
    environment = os.environ | {"HOME": str(profile), "MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"}
    command = [program, "--headless", "--marionette", "--remote-allow-system-access", "--profile", profile]
    with socket.socket() as closed_proxy, (profile / "output.txt").open("w") as output:
        closed_proxy.bind(("127.0.0.1", 0))  # it never listens, so it refuses every connection
        preferences = NO_BACKGROUND_REQUESTS | proxy_preferences(closed_proxy.getsockname()[1])
        preferences |= {"marionette.port": 0, "ui.prefersReducedMotion": 1}
        lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in preferences.items())
        (profile / "user.js").write_text("".join(lines))
        with subprocess.Popen(command, env=environment, stdout=output, stderr=output) as process:
            try:
                port = profile / "MarionetteActivePort"
                eventually(lambda: port.exists() and port.read_text(), seconds=60)
                session = Marionette("127.0.0.1", int(port.read_text()))
                session.start_session()
                with session.using_context("chrome"):
                    session.execute_script(COLLECT_ERRORS)
                yield session
                session.delete_session()
            finally:
                process.terminate()


class Page:
    """A window of Firefox, in which things are found by the role and name that Firefox gives a screen reader.

    Whatever looks at the page waits until it finds what it wants. `within` is the role and name of a container.
    """

    def __init__(self, session, window):
        self._session, self.window = session, window

    @property
    def session(self):
        if self._session.window != self.window:
            self._session.switch_to_window(self.window)
        return self._session

    def wait(self, attempt, what):
        """Return the first true result of `attempt`, which may meet a page that is being redrawn."""
        errors = importlib.import_module("marionette_driver.errors")
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while time.monotonic() < deadline:
            with contextlib.suppress(errors.StaleElementException, errors.ElementClickInterceptedException):
                if result := attempt():
                    return result
            time.sleep(0.02)
        pytest.fail(f"Waited in vain for {what}. The page ends:\n{self.text()[-500:]}")

    def find_now(self, role, name="", within=None):
        """The element with this name, in any case, or else the first whose name holds it, or else None."""
        name, container = name.lower(), within and self.find_now(*within)
        if within and not container:
            return None
        selector = ELEMENTS_OF_ROLE.get(role, f"[role={role}]")
        likely = self.session.execute_script(LIKELY_ELEMENTS, [container, selector, name])
        named = [(each.computed_label.lower(), each) for each in likely if each.computed_role == role]
        named.sort(key=lambda pair: pair[0] != name)
        return next((each for label, each in named if name in label), None)

    def find(self, role, name="", within=None):
        return self.wait(lambda: self.find_now(role, name, within), f"the {role} {name!r}")

    def tap(self, name, within=None, role="button"):
        def attempt():
            if element := self.find_now(role, name, within):
                element.click()
            return element

        self.wait(attempt, f"the {role} {name!r}")

    def text(self):
        return self.session.execute_script("return document.body.innerText")

    def expect_text(self, pattern):
        self.wait(lambda: re.search(pattern, self.text(), re.S), repr(pattern))

    def count(self, selector):
        return self.session.execute_script("return document.querySelectorAll(arguments[0]).length", [selector])

    @contextlib.contextmanager
    def answered(self):
        """Waits for the entry that the block's command adds to the transcript."""
        entries = "[role=log] .entry:not(.pending)"
        before = self.count(entries)
        yield
        self.wait(lambda: self.count(entries) > before, "an answer")

    def close_dialog(self):
        self.tap("Close", DIALOG)
        self.wait(lambda: not self.count("dialog"), "the dialog to close")


DIALOG, HERE, HELD, EXITS = ("dialog",), ("group", "Here"), ("group", "Held"), ("group", "Go")


def take_errors(session):
    """What pages have thrown, and their breaches of the Content Security Policy, since this was last called."""
    with session.using_context("chrome"):
        return session.execute_script("return window.pageErrors.splice(0)")


@pytest.fixture
def visit(firefox):
    """Opens a server's page, or an address. A private one has storage of its own. An error fails the test."""
    first, pages = firefox.current_window_handle, []

    def open_page(server, fragment="", *, private=False):
        firefox.switch_to_window(first)
        page = Page(firefox, firefox.open("window" if private else "tab", private=private)["handle"])
        pages.append(page)
        page.session.navigate(server if isinstance(server, str) else address(server, fragment))
        return page

    yield open_page
    for page in pages:
        page.session.close()
    firefox.switch_to_window(first)
    assert take_errors(firefox) == []


def invite(page):
    """The fragment of the link to play."""
    page.tap("Invite")
    link = page.find("textbox", "Link to play").get_property("value")
    page.close_dialog()
    return link[link.index("#") :]


def go(page, *ways):
    for way in ways:
        with page.answered():
            page.tap(way, EXITS)


def take(page, thing):
    with page.answered():
        page.tap(thing, HERE)
        page.tap("Take", DIALOG)


def use(page, tool, thing):
    with page.answered():
        page.tap(tool, HELD)
        page.tap("Use on…", DIALOG)
        page.tap(thing, HERE)


def press(page, *keys):
    """Taps a lock's keys, and then its tick."""
    with page.answered():
        for key in (*keys, "Enter"):
            page.tap(key, DIALOG)


def keys_for(lock, code):
    """The names of the buttons that enter a code."""
    if lock.buttons:
        names = {choice.id: choice.name for choice in lock.choices}
        return [names[step] for step in words_of(code)]
    if lock.dials:
        turns = [[each.id for each in dial].index(step) for dial, step in zip(lock.dials, words_of(code), strict=True)]
        return [f"Turn dial {number} forward" for number, count in enumerate(turns, 1) for _ in range(count)]
    return list(code)


def test_the_home_page_shows_the_games_and_an_error_in_it_would_be_noticed(visit, server, firefox):
    page = visit(server)
    for name in ("Play Upstairs", "Play Puffin Post", "New case"):
        page.find("button", name)
    cover = page.find("form", "Puffin Post").find_element("tag name", "img")
    page.wait(lambda: cover.get_property("naturalWidth"), "the cover")
    assert take_errors(firefox) == []

    plant = """
        setTimeout(() => { throw new Error("thrown"); });
        setTimeout(async () => { throw new Error("rejected"); });
        new Image().src = "data:,";
    """
    page.session.execute_script(plant, sandbox=None)
    errors = []
    page.wait(lambda: errors.extend(take_errors(firefox)) or len(errors) >= 3, "three errors")
    for words in ("thrown", "rejected", "img-src"):
        assert words in "".join(errors)


def test_upstairs_is_won_by_taps_across_a_reload(visit, tmp_path):
    with ServerProcess(tmp_path, UPSTAIRS, "--unchecked") as server:
        page = visit(server)
        page.tap("Play Upstairs")
        page.expect_text("Your aunt Edith")
        take(page, "torch")
        go(page, "down")
        take(page, "screwdriver")
        go(page, "up", "west")
        use(page, "screwdriver", "drawer")
        take(page, "brass key")

        page.session.refresh()
        page.expect_text("Your aunt Edith.*You take the brass key")
        go(page, "east")
        use(page, "brass key", "bedroom door")
        go(page, "east")
        page.tap("steel box", HERE)
        page.tap("Enter a code…", DIALOG)
        press(page, *"1903")
        take(page, "fuse")
        go(page, "west", "down")
        use(page, "fuse", "fuse box")
        go(page, "up", "up")
        page.find("heading", "You have won")
    assert replay_json(*tmp_path.glob("*.msgpack"))["view"]["ending"]["win"]


def test_a_friend_joins_by_an_invitation_and_both_outlast_a_restart(visit, tmp_path):
    with ServerProcess(tmp_path, UPSTAIRS, "--unchecked") as server:
        host = visit(server)
        host.find("textbox", "Your name").send_keys("Ada")
        host.tap("Play Upstairs")
        friend = visit(server, invite(host), private=True)
        friend.find("textbox", "Your name").send_keys("Grace")
        friend.tap("Join the game")
        friend.find("button", "torch", HERE)
        host.expect_text("Grace")
        take(host, "torch")
        friend.expect_text("Ada.*take torch")
        friend.find("button", "torch", HELD)

        server.kill()
        friend.expect_text("Reconnecting")
        friend.tap("down", EXITS)
        server.start()
        for page in (friend, host):
            page.find("heading", "Cellar")


def test_puffin_posts_keypad_buttons_dials_and_notebook(visit, tmp_path):
    """Follows the story's own walk-through. The first lock of each sort is tapped, and a teammate does the rest."""
    with ServerProcess(tmp_path, PUFFIN_POST, "--unchecked") as server, JsonClient(server.port) as teammate:
        page = visit(server)
        page.tap("Play Puffin Post")
        teammate.join(invite(page).removeprefix("#play="), name="Grace")
        page.expect_text("Grace")
        (log,) = tmp_path.glob("*.msgpack")
        header = LogReader.of(log.read_bytes()).header
        rules = catalog.load_rules(header.kind, header.edition)
        story, twin = rules.edition, Recorder(rules, seed=header.seed)
        untried = {"keypad", "buttons", "dials"}
        for line, _ in story.tests[0].commands:
            text = line.shown(twin.replay.state)
            command = twin.send(text).command
            thing = story.things[command.thing] if isinstance(command, EnterCode) else None
            sort = thing and ("buttons" if thing.lock.buttons else "dials" if thing.lock.dials else "keypad")
            if sort in untried:
                untried.remove(sort)
                with page.answered():
                    page.tap(thing.name, HERE)
                press(page, *keys_for(thing.lock, command.code))
                page.wait(lambda: not page.count("dialog .lock"), f"the {thing.name} to open")
                page.close_dialog()
            else:
                with page.answered():
                    teammate.type(text)
            if not untried:
                break
        assert not untried

        page.tap("Notebook")
        page.tap("Stamp display", ("dialog", "Notebook"))
        page.find("button", "Zoom in", ("dialog", "Notebook"))


def test_a_mystery_is_marked_and_its_murderer_accused(visit, server, tmp_path):
    eventgame("mystery", "generate", "--tier", "easy", "--seed", 3, "--out", tmp_path)
    truth = json.loads(eventgame("mystery", "solve", *tmp_path.glob("*.toml"), "--json").stdout)
    with JsonClient(server.port) as starter:
        welcome = starter.start("mystery", options={"tier": "easy", "seed": 3})
    (murderer,) = (person["name"] for person in welcome["view"]["people"] if person["id"] == truth["murderer"])
    square = "Row {}, column {},".format(*re.findall(r"\d+", truth["placement"][truth["murderer"]]))
    page = visit(server, f"#play={welcome['invites']['play']}")
    page.tap("Join the game")

    def is_marked(pattern):
        return re.search(pattern, page.find("gridcell", square).computed_label, re.I)

    def mark_and_undo(tool, mark):
        page.tap(tool, role="radio")
        with page.answered():
            page.tap(square, role="gridcell")
        page.wait(lambda: is_marked(mark), mark)
        page.tap("Undo")
        page.wait(lambda: not is_marked(mark), "the mark to go")

    page.tap(murderer, ("list", "Testimony"))
    mark_and_undo("Place", f"{murderer} is here")
    mark_and_undo("Pencil", f"pencilled for .*{murderer}")
    mark_and_undo("Cross", "crossed out")

    page.tap("Accuse")
    page.tap(murderer, DIALOG, role="radio")
    page.tap("Make the accusation")
    page.find("heading", "Case closed")


def test_an_exported_file_is_played_across_a_reload(visit, tmp_path):
    page = visit(exported("upstairs", tmp_path / "upstairs.html").as_uri())
    page.tap("Play Upstairs")
    page.find("group", "Go")
    go(page, "down")
    page.session.refresh()
    page.expect_text("Your aunt Edith.*Cellar")
    go(page, "up")
