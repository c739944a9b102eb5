"""The players' side of a contest, and the countdown outside one."""

import re

import pytest

from tests.contest.school import HOST_KEY, VAULT, write_vault
from tests.net.web.driving import address, button, expect, fits_its_window, say, shelf, start, transcript, visit
from tests.net.web.test_accessibility import audit, axe_source  # noqa: F401
from tests.net.web.test_console import MARKUP, card, finish, press
from tests.processes import JsonClient, ServerProcess

SMALL_PHONE = {"phone": True, "viewport": {"width": 320, "height": 480}}
# Two wrong codes take it past its alarm and into overtime.
HEIST = (
    VAULT.replace('"vault"', '"heist"')
    .replace("The Vault", "The Heist")
    .replace("penalty = 60", "penalty = 310")
    .replace('out_of_time = "The guards are back."\n', "")
)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    games = [write_vault(tmp_path_factory.mktemp("story"), text) for text in (VAULT, HEIST)]
    flags = ["--unchecked", "--host-key", HOST_KEY]
    with ServerProcess(tmp_path_factory.mktemp("saves"), *games, "mystery", *flags) as running:
        yield running
        assert "Traceback" not in running.stderr


class Contest:
    def __init__(self, server, game="vault", **terms):
        self._server = server
        opened = self._ask(type="new_contest", host_key=HOST_KEY, game=game, **terms)
        self.key, self.code = opened["key"], opened["code"]

    def _ask(self, **request):
        with JsonClient(self._server.port) as client:
            answer = client.ask(**request)
        assert answer["type"] != "error", answer
        return answer

    def act(self, action, **more):
        return self._ask(type="host", key=self.key, action=action, **more)

    def join(self, context, team, name):
        return join(visit(context, self._server, f"#code={self.code}"), team, name)


def ask_to_join(page, team, name):
    page.get_by_label("Your name").fill(name)
    page.get_by_label("name a new team").fill(team)
    page.keyboard.press("Enter")


def join(page, team, name):
    ask_to_join(page, team, name)
    expect(page).to_have_url(re.compile("#seat="))
    return page


def heading(page, name):
    return page.get_by_role("heading", name=name, exact=True)


def timer(page):
    return page.get_by_role("timer", name="Time left")


def put_away(page, title, text):
    dialog = page.get_by_role("dialog", name=title, exact=True)
    expect(dialog).to_contain_text(text)
    button(dialog, "Got it").tap()
    expect(dialog).to_have_count(0)


def win(page):
    expect(transcript(page)).to_contain_text("A poster shows")
    pet = re.search(r"A poster shows a (\w+)", transcript(page).text_content())[1]
    say(page, f"enter {pet} on safe")
    press(page, "Continue")


def bar_fits(page):
    return fits_its_window(page) and page.evaluate(
        """() => [...document.querySelectorAll(".bar button, .bar [role=timer]")]
            .map((each) => each.getBoundingClientRect())
            .every(({ width, right }) => !width || (width >= 44 && right <= innerWidth))"""
    )


def title_is_whole(page):
    return page.locator(".bar h1 span").evaluate(
        "title => title.scrollWidth <= title.clientWidth && title.scrollHeight <= title.clientHeight + 2"
    )


def test_two_classes_go_from_the_code_to_the_results(visitor, server):
    contest = Contest(server)
    host = visit(visitor(), server, f"#console={contest.key}")
    ana = visit(visitor(**SMALL_PHONE), server)
    ana.get_by_label("Have a code?").fill(f" {contest.code.lower()}")
    ana.keyboard.press("Enter")
    expect(heading(ana, "The Vault")).to_be_visible()
    join(ana, "Owls", "Ana")
    ben, cy = contest.join(visitor(phone=True), "Foxes", "Ben"), contest.join(visitor(phone=True), MARKUP, MARKUP)
    expect(heading(cy, f"Your team {MARKUP}")).to_be_visible()
    expect(heading(ana, "Waiting for the host")).to_be_visible()
    assert "Rob the vault" not in ana.content()

    press(host, "Start")
    for page in (ana, ben, cy):
        expect(transcript(page).get_by_text("Rob the vault.")).to_be_visible()
    expect(timer(ana)).to_have_text(re.compile(r"9:5\d"))
    button(shelf(ana, "Here"), "box").tap()
    expect(ana.locator(".lock")).to_be_visible()
    expect(ana.get_by_role("dialog").get_by_text(re.compile(r"^9:\d\d$"))).to_be_in_viewport()
    press(host, "Message all")
    host.keyboard.type(MARKUP)
    finish(host, "Send")
    for page in (ana, ben, cy):
        put_away(page, "From the host", MARKUP)
    expect(ana.locator(".lock")).to_be_visible()

    press(host, "Pause")
    expect(heading(ana, "Paused")).to_be_visible()
    for hidden in (ana.locator(".lock"), transcript(ana), shelf(ana, "Here")):
        expect(hidden).to_be_hidden()
    press(host, "More time for Foxes")
    finish(host, "+5 min")
    expect(timer(ben)).to_contain_text("14:")
    expect(timer(ana)).to_contain_text("9:")
    press(host, "Resume")

    press(cy, "Call the host", "Call")
    expect(cy.get_by_text("Your call is waiting for the host.")).to_be_visible()
    expect(cy.get_by_role("dialog")).to_contain_text(MARKUP)
    finish(cy, "Close")
    server.kill()
    expect(ana.get_by_text("Reconnecting…")).to_be_visible()
    ana.get_by_label("Type a command").fill("enter 1234 on box")
    ana.keyboard.press("Enter")
    server.start()
    expect(transcript(ana)).to_contain_text("enter 1234 on box")
    expect(button(cy, "Call the host: your call is waiting")).to_be_visible()
    expect(host.get_by_text("The server is away")).to_be_hidden()
    press(host, f"On my way to {MARKUP}")
    put_away(cy, "From the host", "I am on my way.")
    expect(button(cy, "Call the host")).to_be_visible()

    press(host, "Manage Foxes", "Lost phone: Ben", "Make the link")
    link = host.get_by_role("textbox", name="Link").input_value()
    finish(host, "Close")
    expect(ben.get_by_text("no longer has a seat")).to_be_visible()
    spare = visit(visitor(phone=True), server, link.removeprefix(address(server)))
    win(ana)
    win(spare)
    expect(card(host, "Foxes")).to_contain_text("Won in")
    finish(host, "End", "End it")
    expect(heading(cy, "The contest has ended")).to_be_visible()
    ana.goto(address(server, f"#code={contest.code}"))
    expect(heading(ana, "The end. You have won.")).to_be_visible()
    expect(button(ana, "Play again")).to_have_count(0)
    expect(ana.get_by_role("dialog")).to_have_count(0)
    expect(host.get_by_role("rowheader")).to_have_text(["Owls", "Foxes", MARKUP])

    press(host, "Run it again")
    expect(host.get_by_text("Not started")).to_be_visible()
    ana.goto(address(server, f"#code={host.locator('.join-code').text_content()}"))
    join(ana, "Larks", "Di")
    press(host, "Start")
    win(ana)
    finish(host, "End", "End it")
    expect(host.get_by_role("rowheader")).to_have_text(["Larks"])
    host.goto(address(server, f"#console={contest.key}"))
    expect(host.get_by_role("rowheader")).to_have_text(["Owls", "Foxes", MARKUP])


def test_a_team_is_picked_and_a_player_is_moved(visitor, server, audit):  # noqa: F811
    contest = Contest(server, team_size=2, hints=1, hint_cost=30)
    ben = visit(visitor(**SMALL_PHONE), server, "#code=NOPE")
    expect(ben.get_by_text("That code opens no contest.")).to_be_visible()
    ana = contest.join(visitor(phone=True), "Owls", "Ana")
    ben.get_by_label("Have a code?").fill(contest.code)
    press(ben, "Go")
    ben.get_by_label("Your name").fill("Ben")
    ben.get_by_role("radio", name="Owls 1 player").check()
    expect(button(ben, "Join the team")).to_be_in_viewport(ratio=1)
    audit(ben, "the join page")
    press(ben, "Join the team")
    expect(ana.get_by_role("listitem")).to_have_text(["Ana you", "Ben here"])
    expect(ben.get_by_text("1 hint left. Each hint adds 30 s")).to_be_visible()
    audit(ben, "the waiting screen")

    cy = visit(visitor(phone=True), server, f"#code={contest.code}")
    ask_to_join(cy, "owls", "Cy")
    expect(cy.get_by_text("That team is full.")).to_be_visible()
    contest.act("start")
    ask_to_join(cy, "owls", "Cy")
    expect(cy.get_by_text("That team is playing already.")).to_be_visible()
    join(cy, "Bats", "Cy")
    expect(transcript(cy)).to_contain_text("Cy")
    expect(transcript(cy).get_by_text("Rob the vault.")).to_have_count(1)
    assert bar_fits(ben)
    assert title_is_whole(ben)

    contest.act("hint", team="Owls")
    put_away(ben, "A hint from the host", "Look at the wall.")
    contest.act("move", team="Owls", player=2, text="Bats")
    put_away(ben, "From the host", "You are now in the team Bats.")
    say(ben, "look")
    expect(transcript(cy)).to_contain_text("Ben: look")


def test_a_move_that_misses_the_deadline_is_dropped_and_more_time_lifts_the_cover(visitor, server):
    contest = Contest(server, milliseconds=50_000)
    page = contest.join(visitor(phone=True), "Owls", "Ana")
    contest.act("start")
    # The second waits behind the first, whose penalty uses up the time.
    page.get_by_label("Type a command").evaluate(
        """(input) => ["enter bat on safe", "look"].forEach((line) => {
            input.value = line;
            input.form.requestSubmit();
        })"""
    )
    expect(heading(page, "Time is up")).to_be_visible()
    expect(page.locator(".standby")).to_contain_text("The guards are back.")
    expect(transcript(page)).to_contain_text("The contest is over for this team.")
    expect(transcript(page)).to_be_hidden()
    page.goto(address(server))
    contest.act("say", text="One more minute")
    page.go_back()
    put_away(page, "From the host", "One more minute")
    contest.act("extend", milliseconds=60_000)
    win(page)


def test_a_mystery_begins_with_no_reload(visitor, server):
    contest = Contest(server, "mystery")
    page = contest.join(visitor(**SMALL_PHONE), "Owls", "Ana")
    expect(heading(page, "Waiting for the host")).to_be_visible()
    contest.act("start")
    expect(page.locator(".file")).to_be_visible()
    expect(timer(page)).to_be_hidden()
    contest.act("hint", team="Owls")
    put_away(page, "A hint from the host", re.compile(r"\w+\."))
    contest.act("pause")
    expect(page.locator(".file")).to_be_hidden()


def test_liars_dice_begins_with_no_reload(visitor, installed, tmp_path):
    with ServerProcess(tmp_path, "dice", "--host-key", HOST_KEY, env=installed) as server:
        contest = Contest(server, "dice", milliseconds=600_000)
        ana, ben = (contest.join(visitor(phone=True), "Owls", name) for name in ("Ana", "Ben"))
        contest.act("start")
        button(ana, "Bid 1 × 2").tap()
        button(ben, "Liar!").tap()
        expect(transcript(ana)).to_contain_text("loses a die")
        assert "Traceback" not in server.stderr


def test_the_countdown_outside_a_contest(visitor, server):
    page = start(visitor(**SMALL_PHONE), server, "The Heist")
    expect(timer(page)).to_contain_text("10:00")
    say(page, "look")
    expect(timer(page)).to_contain_text("9:5")
    page.get_by_role("button", name="Pause the clock").tap()
    resume = page.get_by_role("button", name="Start the clock again")
    stopped = resume.text_content()
    page.reload()
    expect(resume).to_have_text(stopped)
    assert bar_fits(page)
    resume.press("Enter")
    expect(page.get_by_role("button", name="Pause the clock")).to_be_focused()

    for code, alarm, time in (("bat", "Footsteps.", "4:"), ("ant", "you may play on", "+0:")):
        page.get_by_label("Type a command").fill(f"enter {code} on safe")
        page.keyboard.press("Enter")
        put_away(page, "Time check", alarm)
        expect(timer(page)).to_contain_text(time)
        expect(transcript(page)).to_contain_text(alarm)
    win(page)
    expect(button(page, "Play again")).to_be_visible()
