"""The host's pages: the console, the projector, and the form that opens a contest."""

import contextlib
import csv
import io
import json
import re

import pytest

from tests.net.web.driving import (
    address,
    button,
    expect,
    fits_its_window,
    layout_faults,
    stop_stopwatch,
    transcript,
    visit,
)
from tests.net.web.test_accessibility import audit, axe_source  # noqa: F401
from tests.processes import ROOT, JsonClient, ServerProcess
from tests.story.walks import SHORTEST, TO_THE_BOX

pytestmark = pytest.mark.long

HOST_KEY = "staff room"
MARKUP = "<img src=x onerror=alert(1)>"
SPANISH = ROOT / "tests" / "story" / "languages" / "es.toml"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    games = ["upstairs", "mystery", SPANISH]
    with ServerProcess(tmp_path_factory.mktemp("saves"), *games, "--unchecked", "--host-key", HOST_KEY) as running:
        yield running
        assert "Traceback" not in running.stderr


class Player(JsonClient):
    def until(self, kind):
        while (message := self.receive())["type"] != kind:
            pass
        return message

    def play(self, *lines, **command):
        for body in [{"text": line} for line in lines] or [command]:
            self.send(type="command", **body)
            while self.until("events").get("player") != self.welcome["player"]:
                pass


class Contest:
    """A contest as it is seen from outside the browser."""

    def __init__(self, server, stack, game="upstairs"):
        self._server, self._stack = server, stack
        opened = self.ask(type="new_contest", host_key=HOST_KEY, game=game, milliseconds=600_000)
        self.key, self.code, self.projector = opened["key"], opened["code"], opened["projector"]

    def ask(self, **request):
        with JsonClient(self._server.port) as client:
            return client.ask(**request)

    def act(self, action="view", **more):
        return self.ask(type="host", key=self.key, action=action, **more)

    def team(self, name):
        return next(team for team in self.act()["teams"] if team["team"] == name)

    def join(self, team, name):
        player = self._stack.enter_context(Player(self._server.port))
        player.welcome = player.ask(type="join_team", protocol=1, code=self.code, team=team, name=name)
        return player

    def console(self, context):
        page = visit(context, self._server, f"#console={self.key}")
        expect(page.locator(".console-body")).to_be_visible()
        return page


@pytest.fixture
def new_contest(server):
    with contextlib.ExitStack() as stack:
        yield lambda *game: Contest(server, stack, *game)


@pytest.fixture
def contest(new_contest):
    return new_contest()


def card(page, team):
    return page.get_by_role("article", name=team, exact=True)


def names(page):
    return page.locator(".team-card h3")


def press(page, *labels):
    """By keyboard, which is never taken for a tap on something that has just moved."""
    for label in labels:
        within = page.locator("dialog[open]") if page.locator("dialog[open]").count() else page
        button(within, label).press("Enter")


def finish(page, *labels):
    press(page, *labels)
    expect(page.get_by_role("dialog")).to_have_count(0)


def downloaded(page, label):
    with page.expect_download() as download:
        press(page, label)
    return download.value.path().read_text(encoding="utf-8")


def test_a_class_is_run_from_the_start_to_the_results_and_run_again(visitor, contest):
    ana, ben = contest.join("Owls", "Ana"), contest.join(MARKUP, MARKUP)
    page = contest.console(visitor(phone=True))
    expect(page.locator(".join-code")).to_have_text(contest.code)
    expect(page.get_by_role("img", name="QR code")).to_be_visible()
    press(page, "Start", "Pause")
    expect(button(page, "Resume")).to_be_visible()
    assert contest.act()["phase"] == "paused"
    press(page, "More time for all")
    finish(page, "+5 min")
    expect(page.get_by_role("timer")).to_have_text(re.compile(r"15:00|14:5\d"))
    press(page, f"More time for {MARKUP}")
    page.get_by_label("Other minutes").fill("1.5")
    finish(page, "Add")
    assert contest.team(MARKUP)["left_ms"] - contest.team("Owls")["left_ms"] == 90_000
    press(page, "Message all")
    page.keyboard.type("Eyes to the front")
    finish(page, "Send")
    assert [player.until("notice")["text"] for player in (ana, ben)] == ["Eyes to the front"] * 2

    press(page, "Resume")
    expect(button(page, "Pause")).to_be_visible()
    ana.play(*SHORTEST)
    expect(card(page, "Owls")).to_contain_text("Won in 0:")
    assert fits_its_window(page)
    press(page, "End")
    finish(page, "Cancel")
    assert not contest.act()["is_ended"]
    finish(page, "End", "End it")
    expect(page.get_by_role("rowheader")).to_have_text(["Owls", MARKUP])
    assert page.locator("img").count() == 0
    assert layout_faults(page) == []
    table = downloaded(page, "Download the results (CSV)")
    rows = [(row["team"], row["outcome"]) for row in csv.DictReader(io.StringIO(table))]
    assert (table[0], rows) == ("\ufeff", [("Owls", "won"), (MARKUP, "out-of-time")])
    assert "Upstairs" in downloaded(page, "Download the playtest report")

    press(page, "Run it again")
    expect(page.get_by_text("Not started")).to_be_visible()
    next_key = contest.act()["next_key"]
    assert page.url.endswith(next_key)
    page.reload()
    page.get_by_role("link", name=f"Upstairs, code {contest.code}").click()
    expect(page.get_by_role("rowheader")).to_have_text(["Owls", MARKUP])
    expect(page.get_by_role("link", name="Go to the next contest")).to_have_attribute("href", f"#console={next_key}")
    finish(page, "Delete", "Delete it")
    expect(page.get_by_role("heading", name="Contest deleted")).to_be_visible()
    assert contest.act()["code"] == "bad-token"
    page.reload()
    expect(page.get_by_role("heading", name="No such contest")).to_be_visible()


def test_whoever_needs_help_is_on_top_and_one_tap_sends_one_hint(visitor, contest):
    ana, _, cy = (contest.join(team, name) for team, name in [("Owls", "Ana"), ("Foxes", "Ben"), ("Bats", "Cy")])
    contest.act("start")
    ana.play(*TO_THE_BOX, "enter 1234 on box")
    page = contest.console(visitor(phone=True))
    expect(names(page)).to_have_text(["Foxes", "Bats", "Owls"])
    expect(card(page, "Owls")).to_contain_text(re.compile(r"1 wrong code.*Tried .*box: 1234"))

    before = contest.team("Owls")["puzzles"][0]
    button(page, f"Send hint to Owls: {before['name']}").dblclick()
    assert before["next_hint"] in json.dumps(ana.until("events"), ensure_ascii=False).replace('\\"', '"')
    expect(card(page, "Owls")).not_to_contain_text(before["next_hint"])

    press(page, "Message Foxes")
    page.keyboard.type("Look un")
    cy.play(chat=MARKUP, to_host=True)
    expect(card(page, "Bats")).to_contain_text(MARKUP)
    expect(names(page)).to_have_text(["Foxes", "Bats", "Owls"])  # not while the host is busy
    page.keyboard.type("der it")
    page.keyboard.press("Escape")
    expect(names(page)).to_have_text(["Bats", "Foxes", "Owls"])
    expect(button(page, "Message Foxes")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.get_by_role("textbox", name="Message")).to_have_value("Look under it")
    finish(page, "Close")

    button(page, "1 calling").tap()
    expect(card(page, "Bats")).to_be_focused()
    stop_stopwatch(page, after_seconds=1)  # the card has moved, and the host has had time to see it
    button(page, "On my way to Bats").tap()
    assert cy.until("notice")["text"] == "I am on my way."
    expect(button(page, "1 calling")).to_be_hidden()
    assert [contest.team(team)["hints"] for team in ("Owls", "Foxes", "Bats")] == [1, 0, 0]


def test_a_tap_on_a_hint_that_has_just_moved_sends_nothing(visitor, contest):
    ana = contest.join("Owls", "Ana")
    contest.act("start")
    page = contest.console(visitor(phone=True))
    stop_stopwatch(page)
    page.evaluate(
        """() => new MutationObserver((_, observer) => {
            observer.disconnect();
            document.querySelector(".team-puzzles button").dispatchEvent(new MouseEvent("click", { detail: 1 }));
        }).observe(document.querySelector(".team-call"), { childList: true })"""
    )
    ana.play(chat="Help", to_host=True)
    expect(page.get_by_text("nothing was sent")).to_be_visible()
    assert contest.team("Owls")["hints"] == 0


def test_teams_and_seats_are_managed_and_a_team_is_watched(visitor, server, contest):
    ana, *_ = (contest.join(*each) for each in [("Owls", "Ana"), ("Owls", "Ben"), ("Owls", "Cy"), ("Foxes", "Di")])
    contest.act("start")
    page = contest.console(visitor())
    press(page, "Manage Owls")
    page.get_by_label("Team's name").fill("foxes")
    press(page, "Rename")
    expect(page.get_by_text("There is a team of that name already.")).to_be_visible()
    page.get_by_label("Team's name").fill("Larks")
    finish(page, "Rename")
    finish(page, "Manage Larks", "Move Ben", "Move")
    finish(page, "Manage Larks", "Remove Cy", "Remove")
    assert [contest.team(team)["players"] for team in ("Larks", "Foxes")] == [["Ana"], ["Di", "Ben"]]

    press(page, "Manage Foxes")
    page.get_by_label("A latecomer's name").fill("Eve")
    press(page, "Let in")
    expect(page.get_by_role("dialog", name="Seat for Eve").get_by_role("img", name="QR code")).to_be_visible()
    token = page.get_by_role("textbox", name="Link").input_value().partition("#resume=")[2]
    finish(page, "Close")
    expect(card(page, "Foxes")).to_contain_text("Eve (away)")
    assert contest.ask(type="resume", protocol=1, token=token)["contest"]["team"] == "Foxes"

    press(page, "Manage Foxes", "Lost phone: Eve", "Make the link")
    link = page.get_by_role("textbox", name="Link").input_value()
    finish(page, "Close")
    assert contest.ask(type="resume", protocol=1, token=token)["code"] == "bad-token"
    visit(visitor(phone=True), server, link.removeprefix(address(server)))
    expect(card(page, "Foxes")).to_contain_text("Eve (here)")

    ana.play("take torch")
    page.get_by_role("link", name="Watch Larks").click()
    expect(transcript(page)).to_contain_text("take torch")
    ana.play("go down")
    expect(transcript(page)).to_contain_text("go down")
    page.get_by_role("link", name="Console").click()
    expect(card(page, "Larks")).to_be_visible()
    assert page.evaluate("Object.keys(localStorage)") == ["eventgame.contests"]


def test_the_console_outlasts_its_server_and_repeats_nothing(visitor, server, contest):
    contest.join("Owls", "Ana")
    context, sent = visitor(), []

    def lose_the_answer_to_more_time(near):
        far = near.connect_to_server()
        near.on_message(lambda message: (sent.append(json.loads(message).get("action")), far.send(message)))
        far.on_message(lambda message: near.close() if sent[-1] == "extend" else near.send(message))

    context.route_web_socket(re.compile("/ws$"), lose_the_answer_to_more_time)
    page = contest.console(context)
    press(page, "More time for all", "+1 min")
    expect(page.get_by_text("Check whether that was done")).to_be_visible()
    finish(page, "Close")
    expect(page.get_by_role("timer")).to_have_text("11:00")

    server.kill()
    try:
        expect(page.get_by_text("The server is away")).to_be_visible()
        press(page, "Start")
        expect(page.get_by_text("that was not done")).to_be_visible()
    finally:
        server.start()
    expect(page.get_by_text("The server is away")).to_be_hidden()
    assert (sent.count("extend"), sent.count("start"), contest.act()["phase"]) == (1, 0, "waiting")


def test_the_projector_fits_thirty_teams_in_the_language_of_the_game(visitor, server, new_contest):
    contest = new_contest("museo")
    for team in [MARKUP, "W" * 64, *(f"Equipo {number}" for number in range(28))]:
        contest.join(team, "Ana")
    page = visit(visitor(), server, f"#projector={contest.projector}")

    def check_that_all_are_seen():
        expect(page.get_by_role("listitem")).to_have_count(30)
        for width, height in ((1280, 720), (1920, 1080)):
            page.set_viewport_size({"width": width, "height": height})
            assert page.evaluate(
                """() => [...document.querySelectorAll("li, .projector-side p, .qr-code svg")].every((each) => {
                    const { top, right, bottom } = each.getBoundingClientRect();
                    return top >= 0 && right <= innerWidth && bottom <= innerHeight;
                }) && parseFloat(getComputedStyle(document.querySelector("li")).fontSize) > innerHeight / 32"""
            )

    expect(page.get_by_role("heading", name="30 equipos")).to_be_visible()
    expect(page.locator(".projector-join")).to_contain_text(f":{server.web_port}y escribe el código{contest.code}")
    expect(page.get_by_role("img")).to_be_visible()
    check_that_all_are_seen()
    contest.act("start")
    expect(page.get_by_role("heading", name="Clasificación")).to_be_visible()
    expect(page.get_by_role("listitem").first).to_contain_text(MARKUP)
    check_that_all_are_seen()
    page.set_viewport_size({"width": 375, "height": 553})
    assert page.locator(".projector h2").evaluate("caption => parseFloat(getComputedStyle(caption).fontSize)") > 14
    expect(page.get_by_role("timer", name="Tiempo restante")).to_have_text(re.compile(r"9:5\d"))
    assert page.locator("img").count() == 0
    page.goto(address(server, f"#console={contest.projector}"))
    expect(page.get_by_role("heading", name="No such contest")).to_be_visible()


def test_the_form_opens_a_contest_for_whoever_has_the_host_key(visitor, server):
    context, fetched = visitor(phone=True), []
    context.on("request", lambda request: fetched.append(request.url))
    page = visit(context, server)
    expect(button(page, "Play Upstairs")).to_be_visible()
    assert [url for url in fetched if re.search(r"/(console|projector|hosting)", url)] == []
    page.goto(address(server, "#host"))
    page.get_by_label("Game", exact=True).select_option("mystery")
    typed = {"Host key": "guess", "Minutes": "2.5", "Team size": "3", "Hints for each team": "0", "Cost of a hint": "9"}
    for label, text in typed.items():
        page.get_by_label(label, exact=True).fill(text)
    press(page, "Open the contest")
    expect(page.get_by_text("That is not this server's host key.")).to_be_visible()
    page.get_by_label("Host key").fill(HOST_KEY)
    press(page, "Open the contest")
    expect(page.get_by_role("timer")).to_have_text("2:30")
    with JsonClient(server.port) as client:
        opened = client.ask(type="host", key=page.url.partition("=")[2], action="view")
    wanted = {"milliseconds": 150_000, "team_size": 3, "hints": 0, "hint_cost": 9}
    assert (opened["game"], opened["settings"]) == ("mystery", wanted | {"cooldown_after": 5, "cooldown_seconds": 30})


def test_axe_finds_nothing_serious(visitor, server, contest, audit):  # noqa: F811
    ana, *_ = (contest.join(team, "Ana") for team in ("Owls", "Foxes", "Bats"))
    contest.act("start")
    ana.play(chat="Help", to_host=True)
    page = contest.console(visitor(phone=True))
    audit(page, "the console")
    press(page, "Manage Owls")
    audit(page, "a team's dialog")
    for fragment, last in ((f"#projector={contest.projector}", "li"), ("#host", "option")):
        page.goto(address(server, fragment))
        expect(page.locator(f"main:not(.console) {last}").first).to_be_attached()
        audit(page, fragment)
