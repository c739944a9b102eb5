"""axe-core finds no serious or critical violation on any page or in any dialog. `make axe` fetches it."""

import json

import pytest

from eventgame.engine.recorder import Recorder
from tests.net.web.conftest import PHONE
from tests.net.web.driving import (
    answered,
    button,
    expect,
    invite,
    layout_faults,
    say,
    shelf,
    small_screens,
    start,
    visit,
)
from tests.net.web.workshop import write_workshop
from tests.processes import FIXTURES, ROOT, JsonClient, ServerProcess, eventgame, need
from tests.report.matches import go_on
from tests.report.playtest import mystery
from tests.story.walks import BOX_TO_THE_END, OPEN_THE_BOX, TO_THE_BOX

pytestmark = pytest.mark.long

AXE = ROOT / ".venv" / "axe" / "node_modules" / "axe-core" / "axe.min.js"
# Without `preload`, axe would fetch the style sheets again, which the pages' policy forbids for a file.
RUN_AXE = """async () => {
    const fading = document.getAnimations().filter((each) => each.effect.getComputedTiming().endTime < 1000);
    await Promise.allSettled(fading.map((each) => each.finished));
    const { violations } = await axe.run({ resultTypes: ["violations"], preload: false });
    return violations.flatMap(({ id, nodes }) => nodes
        .filter(({ impact }) => impact === "serious" || impact === "critical")
        .map(({ target, failureSummary }) => ({ rule: id, where: target.join(" "), why: failureSummary })));
}"""
LOCKS = ("safe", "telephone", "scales", "diary", "padlock", "paintbox", "chimes", "till", "cryptex")


@pytest.fixture(scope="module")
def axe_source():
    need("axe-core, which `make axe` fetches with npm,", AXE.exists())
    return AXE.read_text(encoding="utf-8")


def violations(page, axe_source):
    if page.evaluate("typeof axe") == "undefined":
        page.evaluate(f"() => {{ {axe_source}\n}}")  # the pages' policy would refuse a script element
    return page.evaluate(RUN_AXE)


@pytest.fixture
def audit(axe_source):
    """Checks a page as it stands. The test goes on, and fails at its end with the violations of every screen."""
    found = []

    def check(page, screen):
        found.extend(
            f"{screen}: {each['rule']} at {each['where']}\n{each['why']}" for each in violations(page, axe_source)
        )

    yield check
    if found:
        pytest.fail("\n\n".join(found), pytrace=False)


@pytest.fixture
def audit_dialog(audit):
    """Presses a button, checks the dialog that it opens, and closes that."""

    def check(opener, screen):
        dialogs = opener.page.locator("dialog[open]")
        before = dialogs.count()
        opener.click()
        expect(dialogs).to_have_count(before + 1)
        audit(opener.page, screen)
        opener.page.keyboard.press("Escape")
        expect(dialogs).to_have_count(before)

    return check


@pytest.fixture(scope="module")
def workshop(tmp_path_factory):
    story = write_workshop(tmp_path_factory.mktemp("workshop"))
    with ServerProcess(tmp_path_factory.mktemp("saves"), story, "--unchecked") as running:
        yield running


def look_at(page, thing):
    with answered(page):
        button(shelf(page, "Here"), thing).click()
    expect(page.locator(".close-up:not(.loading)")).to_be_visible()
    return page.get_by_role("dialog", name=thing.capitalize(), exact=True)


def leave(page):
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_axe_flags_faults_planted_in_a_page_and_in_a_dialog(visitor, server, axe_source):
    page = start(visitor(), server)
    plant = """parent => {
        const faint = Object.assign(document.createElement("p"), { textContent: "Hard to read" });
        Object.assign(faint.style, { color: "#444", background: "#333" });
        parent.prepend(faint, document.createElement("button"));
    }"""
    page.get_by_role("main").evaluate(plant)
    assert {each["rule"] for each in violations(page, axe_source)} >= {"button-name", "color-contrast"}
    page.reload()
    page.get_by_role("button", name="Invite").click()
    page.get_by_role("dialog").evaluate(plant)
    assert {each["rule"] for each in violations(page, axe_source)} >= {"button-name", "color-contrast"}


def test_home_and_invitations(visitor, server, audit, audit_dialog):
    page = start(visitor(), server, "Puffin Post", name="Ada")
    audit(page, "Puffin Post")
    audit_dialog(page.get_by_role("button", name="Invite"), "the invite dialog")
    page.get_by_role("button", name="Invite").click()
    dialog = page.get_by_role("dialog")
    for _ in small_screens(page):
        dialog.evaluate("dialog => dialog.scrollTo(0, 0)")
        expect(dialog).to_contain_class("more-below")
        dialog.evaluate("dialog => dialog.scrollTo(0, dialog.scrollHeight)")
        expect(dialog).not_to_contain_class("more-below")
        expect(button(dialog, "Close")).to_be_in_viewport(ratio=1)
    leave(page)
    guest = visit(visitor(phone=True), server, f"#play={invite(page, 'play')}")
    expect(button(guest, "Join the game")).to_be_visible()
    audit(guest, "an invitation")
    assert layout_faults(guest) == []

    page.get_by_role("link", name="All games").click()
    expect(button(page, "New case")).to_be_visible()
    audit(page, "home")
    assert layout_faults(page) == []
    audit_dialog(page.get_by_role("button", name="Forget"), "forgetting a seat")
    stranger = visit(page.context, server, "#seat=unknown")
    expect(stranger.get_by_role("heading", name="Not your seat")).to_be_visible()
    audit(stranger, "another's seat")


def test_a_format_1_story(visitor, tmp_path, audit):
    with ServerProcess(tmp_path, FIXTURES / "upstairs-3.toml", "--unchecked") as server:
        page = start(visitor(), server)
        audit(page, "the first room")
        say(page, *TO_THE_BOX)
        button(shelf(page, "Here"), "steel box").click()
        audit(page, "the menu of verbs")
        button(page, "Enter a code…").click()
        with answered(page):
            for key in (*"1936", "Enter"):
                button(page.get_by_role("dialog"), key).click()
        audit(page, "the keypad after a wrong code")
        leave(page)
        say(page, OPEN_THE_BOX, *BOX_TO_THE_END)
        expect(page.get_by_role("heading", name="You have won")).to_be_visible()
        audit(page, "the ending")
    expect(page.get_by_text("Reconnecting")).to_be_visible()
    audit(page, "with no connection")


def test_a_format_2_story_and_its_watcher(visitor, workshop, audit, audit_dialog):
    page = start(visitor(phone=True), workshop, "Workshop")
    watcher = visit(visitor(), workshop, f"#watch={invite(page, 'watch')}")
    expect(watcher.get_by_text("You are watching")).to_be_visible()
    audit(page, "the room")
    say(page, "take coin", "open drawer")
    for thing in ("lamp", "letter", "bell", "drawer open", "parrot"):
        button(shelf(page, "Here"), thing).click()
        expect(page.locator(".close-up:not(.loading)")).to_be_visible()
        audit(page, f"the close-up of the {thing}")
        if thing == "letter":
            audit_dialog(button(page.get_by_role("dialog"), "Zoom in on the document"), "a zoomed document")
        leave(page)
    audit_dialog(button(page, "Zoom in on the room"), "a zoomed picture")
    audit(watcher, "a watcher")

    button(page, "Notebook").click()
    audit(page, "the notebook")
    button(page.get_by_role("dialog"), "Letter").click()
    audit(page, "a note")
    leave(page)

    button(page, "Hint").click()
    audit(page, "the topics of hints")
    button(page, "The safe").click()
    expect(page.get_by_role("dialog")).to_contain_text("Read the letter.")
    audit(page, "a hint")
    leave(page)

    say(page, "north", "open gate")
    expect(page.get_by_role("dialog", name="You have won")).to_be_visible()
    audit(page, "the ending")
    button(page, "Continue").click()
    audit(page, "after the ending")


def test_every_sort_of_lock(visitor, workshop, audit):
    page = start(visitor(phone=True), workshop, "Workshop")
    for thing in LOCKS:
        expect(button(look_at(page, thing), "Enter")).to_be_visible()
        audit(page, f"the lock of the {thing}")
        leave(page)


def test_a_mystery(visitor, server, tmp_path, audit, audit_dialog):
    eventgame("mystery", "generate", "--tier", "hard", "--seed", 3, "--out", tmp_path)
    truth = json.loads(eventgame("mystery", "solve", *tmp_path.glob("*.toml"), "--json").stdout)
    with JsonClient(server.port) as starter:
        welcome = starter.start("mystery", options={"tier": "hard", "seed": 3})
    suspects = {person["id"]: person["name"] for person in welcome["view"]["people"] if not person["victim"]}
    murderer = suspects.pop(truth["murderer"])
    innocent = next(iter(suspects))
    page = visit(visitor(), server, f"#play={welcome['invites']['play']}")
    button(page, "Join the game").click()
    for tool, person in (("Place", innocent), ("Pencil", truth["murderer"]), ("Cross", list(suspects)[-1])):
        page.get_by_role("radio", name=tool).check()
        with answered(page):
            page.locator(f"[data-square={truth['placement'][person]}]").click()
    button(page, "Hint").click()
    expect(page.get_by_role("heading", name="Hint 1 of")).to_be_visible()
    audit(page, "a marked plan with a hint")
    audit_dialog(button(page, "Rules"), "the rules")
    audit_dialog(button(page, "How to play"), "how to play")
    audit_dialog(button(page, "Clear every mark"), "clearing the marks")
    page.set_viewport_size(PHONE["viewport"])
    audit(page, "the plan on a phone")
    page.set_viewport_size({"width": 320, "height": 480})
    for _ in range(2):
        with answered(page):
            button(page, "Tell me more").click()
    audit(page, "a whole hint on a short phone")

    button(page, "Accuse").click()
    for name in (suspects[innocent], murderer):
        page.get_by_role("dialog").get_by_role("radio", name=name).check()
        audit(page, f"accusing {name}")
        with answered(page):
            button(page, "Make the accusation").click()
    expect(page.get_by_role("heading", name="Case closed")).to_be_visible()
    audit(page, "the closed case")


@pytest.fixture
def written(visitor, tmp_path):
    """Runs a command with --html, and opens the page that it writes with every section unfolded."""

    def open_page(*command):
        file = tmp_path / "page.html"
        eventgame(*command, "--html", file)
        page = visitor(phone=True).new_page()
        page.goto(file.as_uri())
        page.locator("details").evaluate_all("all => all.forEach((each) => each.open = true)")
        return page

    return open_page


def test_the_report(written, audit):
    page = written("report", FIXTURES, "--quiet-hours", 0)
    audit(page, "the report")
    assert layout_faults(page) == []


def test_replays(written, audit, tmp_path):
    page = written("replay", FIXTURES / "carried-across-the-fix.msgpack")
    button(page, "Next refusal").click()
    audit(page, "a story's replay")
    assert layout_faults(page) == []
    page = written("replay", FIXTURES / "withdrawn-build.msgpack", "--rules", "upstairs")
    audit(page, "a replay under other rules")
    for _ in small_screens(page):
        said, scene = (page.locator(f".recorded .{part}").bounding_box() for part in ("said", "scene"))
        assert said["y"] + said["height"] <= scene["y"]

    match = Recorder(mystery("easy", 1))
    while not match.replay.finished:
        go_on(match, "hint full", "apply")
    (tmp_path / "mystery.msgpack").write_bytes(match.log())
    page = written("replay", tmp_path / "mystery.msgpack")
    page.get_by_role("slider").fill("8")
    audit(page, "a mystery's replay")
    button(page, "Last").click()
    audit(page, "the end of a mystery's replay")


def test_the_printed_mystery(written, audit):
    audit(written("mystery", "generate", "--tier", "hard", "--seed", 3), "the printed sheet")
