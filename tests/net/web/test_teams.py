"""Several players in one match: what they see of each other, invitations, and playing again."""

import re

import pytest

from tests.net.web.driving import address, button, echoes, expect, invite, join, say, shelf, start, transcript, visit
from tests.net.web.workshop import write_workshop
from tests.processes import JsonClient, ServerProcess

TO_THE_END = "north. open gate"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    story = write_workshop(tmp_path_factory.mktemp("workshop"))
    with ServerProcess(tmp_path_factory.mktemp("saves"), story, "mystery", "--unchecked") as running:
        yield running
        assert "Traceback" not in running.stderr


def test_a_teammates_moves_do_not_scroll_away_what_i_am_reading(visitor, server):
    page = start(visitor(phone=True), server, "Workshop")
    with JsonClient(server.port) as friend:
        friend.join(invite(page, "play"), name="Grace")
        expect(transcript(page)).to_contain_text("Grace joins")
        say(page, "examine coin")
        for line in ("look", "examine letter", "wait"):
            friend.type(line)
    expect(button(page, "New moves")).to_be_visible()
    expect(transcript(page).get_by_text("It has two heads.")).to_be_in_viewport()
    button(page, "New moves").tap()
    expect(transcript(page).get_by_text("Time passes.")).to_be_in_viewport()


def test_players_share_their_history_codes_and_chat_and_a_watcher_only_the_history(visitor, server):
    page = start(visitor(), server, "Workshop", name="Sam")
    say(page, "enter 4711 on safe", "enter many on scales", "@ not that one")
    late = join(visitor(phone=True), server, invite(page, "play"), name="Sam")
    expect(echoes(late)).to_have_text(["Sam: enter a code on safe: 4711", "Sam: enter a code on scales"])
    button(late, "Team chat").tap()
    expect(late.get_by_role("dialog")).to_contain_text("Sam: not that one")
    late.keyboard.type("<b>1903</b>?\n")
    expect(button(page, "Team chat: 1 new message")).to_be_visible()
    expect(transcript(page)).to_contain_text("Sam (2): <b>1903</b>?")
    late.keyboard.press("Escape")

    button(shelf(late, "Here"), "safe").tap()
    tried = late.get_by_role("list", name="Already tried").get_by_role("listitem")
    expect(tried).to_have_text(["4711 Sam"])
    expect(echoes(page).last).to_contain_text("examine safe")
    say(page, "enter 1234 on safe")
    expect(tried).to_have_text(["1234 Sam", "4711 Sam"])

    link = f"#watch={invite(page, 'watch')}"
    watcher = visit(visitor(), server, link)
    expect(echoes(watcher)).to_have_count(4)
    watcher.goto(address(server, link))
    watcher.wait_for_url(re.compile("#seat="))
    expect(echoes(watcher)).to_have_count(4)
    assert not re.search("4711|1234|1903|not that one", watcher.locator("body").inner_text())
    expect(watcher.get_by_role("button", name="Team chat")).to_have_count(0)


def test_an_invitation_says_what_it_is_and_play_again_keeps_the_team(visitor, server):
    page = start(visitor(), server, "Workshop", name="Ada")
    page.get_by_role("button", name="Invite").click()
    expect(page.get_by_role("dialog")).to_contain_text("only on this computer, since their address is 127.0.0.1")
    button(page, "QR code: Link to play").click()
    expect(page.get_by_role("img", name="QR code").locator("path")).to_have_attribute("d", re.compile("^M0 0h1"))
    button(page, "Close").click()
    secret = invite(page, "play")

    friend = join(visitor(), server, secret, name="Grace")
    friend.goto(address(server, f"#play={secret}"))
    expect(friend.get_by_text("Ada would like you to play Workshop.")).to_be_visible()
    expect(button(friend, "Join the game")).to_have_count(0)
    friend.get_by_role("link", name="Carry on as Grace").click()
    expect(transcript(friend)).to_have_attribute("aria-live", "polite")
    say(friend, TO_THE_END)
    stranger = visit(visitor(), server, f"#play={secret}")
    expect(stranger.get_by_text("This match is over")).to_be_visible()
    expect(button(stranger, "Join the game")).to_have_count(0)

    matches = len([*server.store.glob("*.msgpack")])
    for each in (friend, page):
        button(each, "Continue").click()
        button(each, "Play again").dblclick()
        expect(button(shelf(each, "Go"), "north")).to_be_visible()
    expect(friend.get_by_role("button", name="2 here")).to_be_visible()
    assert len([*server.store.glob("*.msgpack")]) == matches + 1

    page.get_by_role("link", name="All games").click()
    expect(page.get_by_role("region", name="Carry on").get_by_role("link")).to_have_text([re.compile("· Workshop ·")])
    expect(page.get_by_role("region", name="Finished").get_by_role("link")).to_have_text([re.compile("· won ·")])


def test_todays_case_goes_back_to_its_seat_which_is_dated_by_its_last_move(visitor, server):
    page = visit(visitor(), server)
    today = page.get_by_role("button", name=re.compile("Today.s case"))
    today.click()
    expect(button(page, "Accuse")).to_be_visible()
    seat = page.url
    page.go_back()
    listed = page.locator("a.seat").inner_text()
    page.clock.set_fixed_time(page.evaluate("Date.now()") / 1000 + 120)
    page.locator("a.seat").click()
    expect(button(page, "Accuse")).to_be_visible()
    page.go_back()
    assert page.locator("a.seat").inner_text() == listed
    page.clock.set_fixed_time(page.evaluate("Date.now()") / 1000 - 120)
    today.click()
    expect(page).to_have_url(seat)
