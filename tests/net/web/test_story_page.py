"""Format 1 stories in Chromium, against real servers."""

import json
import re

import pytest

from tests.net.web.driving import (
    address,
    answered,
    button,
    expect,
    fits_its_window,
    invite,
    join,
    say,
    shelf,
    start,
    transcript,
    visit,
)
from tests.processes import FIXTURES, JsonClient, ServerProcess, replay_json
from tests.story.walks import BOX_TO_THE_END, TO_THE_BOX

UPSTAIRS = FIXTURES / "upstairs-3.toml"
MARKUP = "<img src=x onerror=alert(1)>"
ODD_STORY = """
format = 1
id = "odd"
title = "{text}"
start = "hall"
intro = "{text} \\u001b[2J\\u202e"
[rooms.hall]
name = "{text}"
text = "{text}"
image = "hall.svg"
[things.door]
name = "{text}"
text = "{text}"
in = "hall"
spot = [50, 50]
lock.code = "open sesame"
lock.wrong = "{text}"
[[endings]]
id = "out"
when = "open(door)"
win = true
text = "{text}"
"""
ODD_PICTURE = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 200" fill="{colour}">
<script>document.documentElement.id = "ran"</script><path d="M0 0h100v200H0z"/></svg>"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with ServerProcess(tmp_path_factory.mktemp("saves"), UPSTAIRS, "--unchecked") as running:
        yield running
        assert "Traceback" not in running.stderr
        assert '"level": "error"' not in running.stderr


def odd_story(folder, text, colour="teal"):
    (folder / "hall.svg").write_text(ODD_PICTURE.format(colour=colour))
    (folder / "odd.toml").write_text(ODD_STORY.format(text=text))
    return folder / "odd.toml"


def go(page, way):
    with answered(page):
        button(shelf(page, "Go"), way).tap()


def act(page, thing, verb):
    with answered(page):
        button(shelf(page, "Here"), thing).tap()
        button(page.get_by_role("dialog"), verb).tap()


def dial(page, code):
    with answered(page):
        for key in (*code, "Enter"):
            button(page.get_by_role("dialog"), key).tap()


def test_the_box_opens_without_its_clues_and_is_still_open_after_a_restart(visitor, tmp_path):
    phone = visitor(phone=True)
    with ServerProcess(tmp_path, UPSTAIRS) as server:
        page = start(phone, server)
        with answered(page):
            page.locator(".marker", has_text="torch").tap()
            button(page, "Take").tap()
        go(page, "down")
        act(page, "screwdriver", "Take")
        go(page, "up")
        go(page, "west")
        act(page, "drawer", "screwdriver")
        act(page, "brass key", "Take")
        go(page, "east")
        with answered(page):
            button(shelf(page, "Held"), "brass key").tap()
            button(page, "Use on…").tap()
            button(shelf(page, "Here"), "bedroom door").tap()
        go(page, "east")
        button(shelf(page, "Here"), "steel box").tap()
        button(page, "Enter a code…").tap()
        dial(page, "1936")
        expect(page.get_by_role("dialog")).to_contain_text("That is the year the house was built")
        dial(page, "1903")
        act(page, "fuse", "Take")
        assert fits_its_window(page)
        page.close()
        server.kill()
        server.start()

        page = visit(phone, server)
        page.get_by_role("link", name="Upstairs").tap()
        expect(button(shelf(page, "Here"), "steel box open")).to_be_visible()
        expect(shelf(page, "Held").get_by_role("button")).to_have_text(["torch", "brass key", "fuse", "screwdriver"])
        expect(transcript(page)).to_contain_text(re.compile("Your aunt Edith.*the lid lifts.*You take the fuse", re.S))
        assert "examine" not in transcript(page).inner_text()
        say(page, *BOX_TO_THE_END[1:])
        expect(page.get_by_role("heading", name="You have won")).to_be_visible()
    assert replay_json(*tmp_path.glob("*.msgpack"))["view"]["ending"]["win"]


def test_an_open_page_outlasts_a_restart_and_a_restored_backup(visitor, tmp_path):
    with ServerProcess(tmp_path, UPSTAIRS, "--unchecked") as server:
        page = start(visitor(), server)
        say(page, "take torch")
        server.stop()
        (log,) = tmp_path.glob("*.msgpack")
        backup = log.read_bytes()
        expect(page.get_by_text("Reconnecting")).to_be_visible()
        button(page, "Wait").click()
        button(shelf(page, "Go"), "west").click()
        server.start()
        expect(transcript(page).locator(".echo")).to_have_text(["take torch", "wait", "go west"])
        expect(page.get_by_text("Reconnecting")).to_be_hidden()

        server.stop()
        log.write_bytes(backup)
        server.start()
        expect(transcript(page)).to_contain_text("gone back to an earlier save")
        say(page, "down")
        expect(page.get_by_role("heading", name="Cellar")).to_be_visible()


def test_a_command_is_applied_once_whether_it_or_its_answer_is_lost(visitor, server):
    to_lose = ["take torch", "went"]

    def relay(near):
        far = near.connect_to_server()

        def passing(target):
            def forward(message):
                if to_lose and f'"{to_lose[0]}"' in message:
                    to_lose.pop(0)
                    near.close()
                else:
                    target.send(message)

            return forward

        near.on_message(passing(far))
        far.on_message(passing(near))

    context = visitor()
    context.route_web_socket(re.compile("/ws$"), relay)
    page = start(context, server)
    say(page, "take torch", "west", "x" * 20, "wait")
    assert to_lose == []
    expect(transcript(page).locator(".echo")).to_have_text(["take torch", "west", "x" * 20, "wait"])


def test_a_browser_a_terminal_and_a_watcher_share_a_match(visitor, server):
    page = start(visitor(), server, name="Ada")
    watcher = visit(visitor(phone=True), server, f"#watch={invite(page, 'watch')}")
    expect(watcher.get_by_text("You are watching")).to_be_visible()
    assert "watch=" not in watcher.url
    with JsonClient(server.port) as friend:
        friend.join(invite(page, "play"), name="Grace")
        expect(page.get_by_role("button", name="3 here")).to_be_visible()
        for line in (*TO_THE_BOX, "enter 4711 on box"):
            friend.type(line)
        expect(transcript(page)).to_contain_text("Grace: enter a code on steel box")
        say(page, "1903")
        heard = friend.receive()
        assert (heard["name"], heard["events"][0]["type"]) == ("Ada", "lock_opened")
    expect(button(watcher, "steel box open")).to_be_disabled()
    assert "4711" in transcript(page).inner_text()
    assert "4711" not in transcript(watcher).inner_text()
    assert "1903" not in transcript(watcher).inner_text()
    expect(page.get_by_role("button", name="2 here")).to_be_visible()


def test_two_tabs_do_not_fight_over_a_seat(visitor, server):
    context = visitor()
    first = start(context, server)
    redials = []
    first.on("websocket", lambda socket: redials.append(socket))
    second = context.new_page()
    second.goto(first.url)
    expect(first.get_by_text("open in another tab")).to_be_visible()
    say(second, "take torch", "west", "east")
    first.wait_for_timeout(400)  # longer than a lost connection waits to try again
    assert redials == []
    button(first, "Play here").click()
    expect(second.get_by_text("open in another tab")).to_be_visible()
    expect(transcript(first).locator(".echo")).to_have_text(["take torch", "west", "east"])
    say(first, "wait")


def test_a_browser_that_keeps_no_data_can_play_and_is_warned(visitor, server):
    context = visitor()
    context.add_init_script("Object.defineProperty(window, 'localStorage', { get() { throw new Error('refused') } })")
    page = start(context, server)
    say(page, "take torch")
    expect(page.get_by_text("This browser keeps no data")).to_be_visible()


def test_a_seat_is_forgotten_even_if_storage_has_filled_up_since_it_was_kept(visitor, server):
    page = start(visitor(), server)
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full') } }")
    say(page, "take torch")
    page.get_by_role("link", name="All games").click()
    button(page, "Forget Upstairs").click()
    button(page, "Forget it").click()
    assert page.evaluate("Object.keys(localStorage).filter((key) => key.includes('seat'))") == []
    expect(button(page, "Forget Upstairs")).to_have_count(0)


def test_wrong_links_say_what_is_wrong(visitor, server):
    page = start(visitor(), server)
    stranger = visitor().new_page()
    stranger.goto(page.url)
    expect(stranger.get_by_text("This browser has no key")).to_be_visible()
    stranger.goto(address(server, f"#play={invite(page, 'play')[:-4]}"))
    expect(stranger.get_by_text("That invitation does not open any match")).to_be_visible()


def test_a_story_can_be_played_by_keyboard(visitor, server):
    page = start(visitor(), server)
    button(shelf(page, "Here"), "torch").focus()
    for key in ("Enter", "Escape"):
        page.keyboard.press(key)
    expect(button(shelf(page, "Here"), "torch")).to_be_focused()
    for key in ("Enter", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(button(shelf(page, "Held"), "torch")).to_be_focused()
    say(page, *TO_THE_BOX[1:])
    button(shelf(page, "Here"), "steel box").focus()
    for key in ("Enter", "Tab", "Enter", *"1903", "Enter"):
        page.keyboard.press(key)
    expect(button(shelf(page, "Here"), "steel box open")).to_be_focused()


def test_markup_in_names_and_stories_stays_text(visitor, tmp_path):
    context = visitor(phone=True)
    with ServerProcess(tmp_path / "saves", odd_story(tmp_path, MARKUP), "--unchecked") as server:
        with JsonClient(server.port) as friend:
            welcome = friend.start("odd", name=MARKUP)
            page = join(context, server, welcome["invites"]["play"], name=MARKUP)
            friend.type("wait")
            expect(transcript(page)).to_contain_text(f"{MARKUP}: wait")
        assert f"{MARKUP} \ufffd[2J\n" in transcript(page).inner_text()
        say(page, MARKUP)
        page.get_by_role("button", name="1 here").tap()
        expect(page.get_by_role("dialog").locator("bdi")).to_have_text([MARKUP, f"{MARKUP} (2)"])
        button(page, "Close").tap()
        page.locator(".marker").tap()
        button(page, "Enter a code…").tap()
        page.get_by_role("textbox", name="Code").fill("abracadabra")
        page.keyboard.press("Enter")
        expect(page.get_by_role("dialog").get_by_role("status")).to_have_text(MARKUP)
        page.get_by_role("textbox", name="Code").fill("Open Sesame!")
        page.keyboard.press("Enter")
        expect(page.get_by_role("heading", name="You have won")).to_be_visible()
        expect(page.get_by_role("heading", name=MARKUP)).to_have_count(2)
        assert page.locator("[onerror]").count() == 0
        assert fits_its_window(page)

        page.get_by_role("link", name="Other games").tap()
        expect(page.get_by_role("link", name=f"{MARKUP} as {MARKUP}")).to_be_visible()
        expect(page.get_by_role("heading", name=MARKUP)).to_be_visible()
        assert page.locator("[onerror]").count() == 0
        assert page.evaluate("() => { try { document.body.innerHTML = '<b>' } catch { return 'refused' } }")
        page.goto(address(server, f"pictures/{welcome['view']['room']['image']}"))
        assert page.locator("svg").get_attribute("id") is None


def test_a_save_whose_picture_is_gone_shows_the_room_in_words(visitor, tmp_path):
    with ServerProcess(tmp_path / "saves", odd_story(tmp_path, "Hall"), "--unchecked") as server:
        context = visitor()
        context.route("**/pictures/*", lambda route: route.continue_())  # routing turns the browser's cache off
        page = start(context, server, "Hall")
        picture, marker = page.locator(".scene img").bounding_box(), page.locator(".marker").bounding_box()
        assert round(picture["height"] / picture["width"], 1) == 2
        for start_at, size in (("x", "width"), ("y", "height")):
            assert abs(marker[start_at] + marker[size] / 2 - picture[start_at] - picture[size] / 2) < 1
        server.stop()
        odd_story(tmp_path, "Hall", colour="plum")
        server.start()
        page.reload()
        expect(page.locator(".scene:not(.pictured)")).to_contain_text("Hall")
        assert page.locator(".scene img, .marker").count() == 0
        say(page, "enter open sesame on door")
        expect(page.get_by_role("heading", name="You have won")).to_be_visible()


def test_an_unknown_kind_gets_a_transcript_and_a_line(visitor, server):
    def disguise(near):
        def forward(text):
            message = json.loads(text)
            near.send(json.dumps(message | {"kind": "constructor", "view": {}}))

        near.connect_to_server().on_message(forward)

    context = visitor()
    context.route_web_socket(re.compile("/ws$"), disguise)
    page = start(context, server)
    say(page, "take torch")
    expect(transcript(page)).to_contain_text("You take the torch.")
    assert page.locator(".scene, .tray").count() == 0


def test_a_phone_says_when_there_is_more_to_read(visitor, server):
    page = start(visitor(phone=True), server, "Upstairs")
    page.set_viewport_size({"width": 375, "height": 667})
    expect(transcript(page)).to_have_class(re.compile("more-below"))
    transcript(page).evaluate("pane => pane.scrollTo(0, pane.scrollHeight)")
    expect(transcript(page)).not_to_have_class(re.compile("more-below"))

    say(page, "down")  # into the dark, where the room's words stand in for its picture
    page.set_viewport_size({"width": 740, "height": 330})
    assert page.locator(".scene p").evaluate("words => words.scrollHeight <= words.clientHeight")


def test_a_teammates_move_leaves_my_menu_and_my_code_alone(visitor, server):
    page = start(visitor(), server)
    say(page, ". ".join(TO_THE_BOX))
    with JsonClient(server.port) as friend:
        friend.join(invite(page, "play"))
        button(shelf(page, "Held"), "torch").click()
        friend.type("west")
        expect(page.get_by_role("heading", name="Corridor")).to_be_visible()
        expect(button(page.get_by_role("dialog"), "Examine")).to_be_focused()
        friend.type("east")
        button(shelf(page, "Here"), "steel box").click()
        for name in ("Enter a code…", "1", "9"):
            button(page, name).click()
        friend.type("west")
        expect(page.get_by_role("dialog")).to_contain_text("out of reach")
        friend.type("east")
    for name in ("0", "3"):
        button(page, name).click()
    page.keyboard.press("Enter")
    expect(button(shelf(page, "Here"), "steel box open")).to_be_visible()


def test_open_on_a_locked_door_uses_the_key_in_hand(visitor, server):
    page = start(visitor(), server)
    say(page, "take torch, down, take screwdriver, up, west", "open drawer with screwdriver. take key. east")
    page.get_by_role("button", name="bedroom door").last.click()
    page.get_by_text("Open", exact=True).click()
    expect(transcript(page)).to_contain_text("The key turns")
