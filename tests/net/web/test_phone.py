"""A story on a phone, where the lists are long and the close-ups crowded."""

import pytest

from tests.net.web.driving import answered, button, expect, say, shelf, start, transcript
from tests.net.web.workshop import write_workshop
from tests.processes import ROOT, ServerProcess

PUFFIN_POST = ROOT / "eventgame" / "story" / "games" / "puffin_post.toml"
CUT_IN_TWO = """lists => lists.flatMap((list) => {
    const { top, bottom, right } = list.getBoundingClientRect();
    const crosses = (from, to, edge) => from < edge - 1 && to > edge + 1;
    return [...list.children].filter((chip) => {
        const box = chip.getBoundingClientRect();
        return [top, bottom].some((edge) => crosses(box.top, box.bottom, edge)) || crosses(box.left, box.right, right);
    });
}).length"""
MORE_SIGN_FITS_THE_PADDING = """pane => {
    const sign = getComputedStyle(pane, "::after");
    return parseFloat(sign.width) <= -parseFloat(sign.marginRight)
        && -parseFloat(sign.marginRight) <= parseFloat(getComputedStyle(pane).paddingRight);
}"""
MORE_OF_THE_WORKSHOP = """
[things.poem]
in = "shop"
text = "Roses are red\\nand so is the safe"

[things.rack]
in = "shop"
image = { file = "lamp.svg", alt = "A rack." }
layers = [{ file = "coin.svg", alt = "A coin in the left slot.", when = "inside(coin, left_slot)" }]

[things.left_slot]
in = "rack"
holds = ["coin", "pencil"]

[things.right_slot]
in = "rack"
holds = ["coin", "pencil"]

[things.chest]
in = "shop"
lock = { code = "5", say = "The lid flies up.", image = { file = "glow.svg", alt = "Treasure." } }

[things.ruby]
in = "chest"
portable = true

[[rules]]
on = "give pencil on parrot"
say = "It signs its name."
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    story = write_workshop(tmp_path_factory.mktemp("workshop"))
    with open(story, "a", encoding="utf-8") as file:
        file.write(MORE_OF_THE_WORKSHOP)
    with ServerProcess(tmp_path_factory.mktemp("saves"), story, PUFFIN_POST, "--unchecked") as running:
        yield running


def on_a_phone(visitor, server, title):
    return start(visitor(phone=True, viewport={"width": 390, "height": 720}), server, title)


def look_at(page, thing):
    with answered(page):
        page.locator(f".chip[data-key='thing {thing}']").click()
    return page.locator(".close-up:not(.loading)")


def test_the_lists_show_whole_buttons_and_unfold_and_no_sign_covers_anything(visitor, server):
    page = on_a_phone(visitor, server, "Puffin Post")
    things = shelf(page, "Here").locator(".chip")
    expect(things.nth(4)).to_be_in_viewport(ratio=1)
    assert page.locator(".shelf .chips").evaluate_all(CUT_IN_TWO) == 0
    shelf(page, "Here").get_by_role("button", name="more").tap()
    for chip in things.all():
        expect(chip).to_be_in_viewport(ratio=1)

    till = look_at(page, "till")
    picture, lens = (till.locator(part).bounding_box() for part in (".picture", ".lens .icon"))
    assert lens["y"] >= picture["y"] + picture["height"]
    page.set_viewport_size({"width": 320, "height": 480})
    expect(button(till, "Enter")).to_be_in_viewport(ratio=1)
    page.set_viewport_size({"width": 320, "height": 400})
    assert till.locator(".sheet-body.more-below").evaluate(MORE_SIGN_FITS_THE_PADDING)


def test_things_are_placed_from_the_close_up_of_a_rack(visitor, server):
    page = on_a_phone(visitor, server, "Workshop")
    say(page, "take coin. open drawer. take pencil")
    rack = look_at(page, "rack")
    expect(rack.locator("[data-key='tool use coin']")).to_be_hidden()
    button(rack, "pencil").tap()
    button(shelf(rack, "Where does it go?"), "right slot").tap()
    expect(rack.get_by_role("status")).to_contain_text("You put the pencil in the right slot.")

    button(rack, "left slot").tap()
    button(shelf(page.get_by_role("dialog", name="Left slot"), "Put in it"), "coin").tap()
    expect(page.get_by_role("dialog", name="Rack").get_by_alt_text("A coin in the left slot.")).to_be_visible()


def test_a_reward_in_a_close_up_is_told_once_and_needs_no_tap(visitor, server):
    page = on_a_phone(visitor, server, "Workshop")
    chest = look_at(page, "chest")
    for name in ("5", "Enter"):
        button(chest, name).tap()
    expect(chest.get_by_role("img", name="Treasure.")).to_be_visible()
    expect(page.locator("dialog").get_by_text("The lid flies up.")).to_have_count(1)
    expect(chest.get_by_role("status")).not_to_contain_text("ruby")
    button(chest, "Take: ruby").tap()
    expect(chest.get_by_role("status")).to_have_text("You take the ruby.")


def test_giving_asks_to_whom(visitor, server):
    page = on_a_phone(visitor, server, "Workshop")
    say(page, "open drawer. take pencil")
    button(look_at(page, "pencil"), "Give…").tap()
    expect(page.locator(".question")).to_contain_text("Give pencil to whom?")
    page.locator(".chip[data-key='thing parrot']").tap()
    expect(transcript(page)).to_contain_text("It signs its name.")


def test_a_long_word_code_is_all_in_sight(visitor, server):
    page = on_a_phone(visitor, server, "Workshop")
    page.set_viewport_size({"width": 320, "height": 480})
    line = look_at(page, "diary").get_by_label("Code")
    line.fill("a rather long password")
    assert line.evaluate("line => line.scrollWidth <= line.clientWidth")


def test_only_a_rooms_name_is_a_heading_even_in_the_history(visitor, server):
    page = on_a_phone(visitor, server, "Workshop")
    say(page, "north", "south. examine poem")
    for _ in range(2):
        expect(transcript(page).locator(".place")).to_have_text(["Workshop", "Yard", "Workshop"])
        expect(transcript(page).locator(".listing")).to_have_count(3)
        page.reload()
