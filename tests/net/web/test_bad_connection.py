"""A move never vanishes or doubles: with the server stopped or hung, and under impatient fingers."""

import re

import pytest

from tests.net.web.driving import (
    button,
    echoes,
    expect,
    invite,
    join,
    say,
    shelf,
    start,
    stop_stopwatch,
    transcript,
    visit,
)
from tests.net.web.workshop import write_workshop
from tests.processes import FIXTURES, JsonClient, ServerProcess

UPSTAIRS = FIXTURES / "upstairs-3.toml"
CORRIDOR = """
format = 2
id = "corridor"
title = "Corridor"
start = "porch"
rooms.porch = { name = "Porch", text = "Cold.", exits.west = "hall" }
rooms.hall = { name = "Hall", text = "Long.", exits.west = "study" }
rooms.study = { name = "Study", text = "Warm." }
endings = [{ id = "in", when = "at(study)", win = true, text = "You are in." }]
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    games = [UPSTAIRS, write_workshop(tmp_path_factory.mktemp("workshop")), "mystery"]
    with ServerProcess(tmp_path_factory.mktemp("saves"), *games, "--unchecked") as running:
        yield running
        assert "Traceback" not in running.stderr


class Outage:
    """Cuts one browser off from a server that goes on serving others."""

    def __init__(self, context):
        self.is_on, self.sockets = False, []
        context.route_web_socket(re.compile("/ws$"), self.connect)

    def connect(self, near):
        if self.is_on:
            near.close()
        else:
            near.connect_to_server()
            self.sockets.append(near)

    def __enter__(self):
        self.is_on = True
        self.sockets[-1].close()

    def __exit__(self, *_):
        self.is_on = False


def expect_notice(page, text):
    expect(page.locator(".connection-notice")).to_contain_text(text)
    expect(page.locator(".connection-notice")).to_have_css("opacity", "1")


def type_line(page, line):
    page.get_by_label("Type a command").fill(line)
    page.keyboard.press("Enter")


def test_moves_made_while_the_server_is_down_are_shown_and_outlast_the_page(visitor, server):
    context = visitor(phone=True)
    page = start(context, server)
    seat, before = page.url, page.locator("main").bounding_box()
    server.kill()
    expect_notice(page, "Reconnecting")
    assert page.locator("main").bounding_box() == before
    type_line(page, "take torch")
    button(shelf(page, "Go"), "west").tap()
    expect_notice(page, "Waiting: take torch, west")

    page.get_by_role("link", name="All games").tap()
    assert button(page, "Forget Upstairs").locator("use").evaluate("icon => icon.getBBox().width") > 0
    page.get_by_role("link", name="Upstairs").tap()
    expect_notice(page, "Waiting: take torch, west")
    page.close()
    server.start()
    page = context.new_page()
    page.goto(seat)
    expect(echoes(page)).to_have_text(["take torch", "go west"])
    page.reload()
    expect(echoes(page)).to_have_count(2)
    say(page, "wait")
    expect(echoes(page)).to_have_text(["take torch", "go west", "wait"])


def test_a_hung_server_shows_waiting_and_impatient_taps_make_one_move(visitor, server):
    page = start(visitor(), server)
    with server.hung():
        type_line(page, "take torch")
        expect_notice(page, "Waiting: take torch")
        for _ in range(3):
            button(shelf(page, "Go"), "west").click()
        button(page, "Wait").click()
        expect_notice(page, "Wait for your last move")
        page.get_by_role("link", name="All games").click()
        page.go_back()  # the first move is now on its way from a page that has gone
    expect(echoes(page)).to_have_text(["take torch", "go west"])
    say(page, "look")
    expect(echoes(page)).to_have_count(3)


def test_a_move_with_no_answer_for_ten_seconds_is_sent_again_on_a_new_connection(visitor, server):
    context = visitor()
    context.clock.install()
    page, sockets = start(context, server), []
    say(page, "look")
    page.on("websocket", lambda socket: sockets.append(socket))
    with server.hung():
        type_line(page, "take torch")
        page.clock.run_for(5_000)
        assert sockets == []
        page.clock.run_for(5_000)
        expect_notice(page, "Reconnecting")
    expect(echoes(page)).to_have_text(["look", "take torch"])
    say(page, "wait")
    expect(echoes(page)).to_have_text(["look", "take torch", "wait"])
    assert sockets


def test_two_teammates_who_tap_an_exit_at_once_go_one_room(visitor, tmp_path):
    story = tmp_path / "corridor.toml"
    story.write_text(CORRIDOR, encoding="utf-8")
    with ServerProcess(tmp_path / "saves", story, "--unchecked") as server:
        page = start(visitor(), server, "Corridor")
        team = (page, join(visitor(), server, invite(page, "play")))
        with server.hung():
            for each in team:
                button(shelf(each, "Go"), "west").click()
                expect_notice(each, "Waiting: west")
        for each in team:
            expect(echoes(each)).to_have_text([re.compile("go west$"), re.compile("go somewhere$")])
            expect(transcript(each)).to_contain_text("The team has already left that room")
            expect(each.locator(".scene h2")).to_have_text("Hall")


def test_any_kinds_move_is_shown_as_waiting_and_kept(visitor, server):
    context = visitor()
    outage = Outage(context)
    page = visit(context, server)
    button(page, "New case").click()
    expect(button(page, "Hint")).to_be_visible()
    with outage:
        button(page, "Hint").click()
        expect_notice(page, "Waiting: Hint")
        page.reload()
        expect_notice(page, "Waiting: Hint")
    expect(page.get_by_role("heading", name="Hint 1 of 3")).to_be_visible()


def test_a_double_click_presses_nothing_that_has_come_in_its_place(visitor, server):
    page = start(visitor(), server, "Workshop")
    button(shelf(page, "Go"), "north").hover()
    for count in (1, 2):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        expect(button(shelf(page, "Go"), "south")).to_be_visible()
    say(page, "wait")
    expect(echoes(page)).to_have_text(["go north", "wait"])


def test_a_tap_aimed_at_a_room_that_a_teammate_has_left_is_not_played(visitor, server):
    context = visitor()
    outage = Outage(context)
    page = start(context, server, "Workshop")
    with JsonClient(server.port) as friend:
        friend.join(invite(page, "play"), name="Grace")
        with outage:
            button(shelf(page, "Go"), "north").click()
            friend.type("north")
        expect(transcript(page)).to_contain_text("Not played, since the game had moved on: north")
        # A finger that lands just as the new room is drawn.
        stop_stopwatch(page)
        page.evaluate(
            """() => new MutationObserver((_, observer) => {
                observer.disconnect();
                document.querySelector(".exits .chip").click();
            }).observe(document.querySelector(".exits .chips"), { childList: true })"""
        )
        friend.type("south")
        expect_notice(page, "A teammate has just moved on")
    say(page, "wait")
    expect(echoes(page)).to_have_text(["Grace: go north", "Grace: go south", "wait"])


def test_a_picture_that_failed_is_tried_again(visitor, server):
    context = visitor()
    context.route("**/pictures/*", lambda route: route.abort())
    page = start(context, server, "Workshop")
    button(shelf(page, "Here"), "lamp").click()
    lamp = page.get_by_role("dialog").get_by_alt_text("An unlit lamp.")
    expect(lamp).to_have_js_property("complete", value=True)
    expect(page.locator(".scene:not(.pictured)")).to_be_visible()
    context.unroute("**/pictures/*")
    for picture in (lamp, page.locator(".scene .picture-base img")):
        expect(picture).to_have_js_property("naturalWidth", 200)


def test_a_link_takes_a_seat_to_another_device(visitor, server):
    page = start(visitor(), server, name="Ada")
    say(page, "take torch")
    page.get_by_role("button", name="Invite").click()
    link = page.get_by_role("textbox", name="Link to your own seat").input_value()
    other = visitor(phone=True).new_page()
    other.goto(link)
    expect(echoes(other)).to_have_text(["take torch"])
    assert "#seat=" in other.url
    expect(page.get_by_text("on another device.")).to_be_visible()
    say(other, "west")
