"""The page that liar's dice brings in its own package."""

from tests.net.web.driving import button, expect, fits_its_window, invite, join, shelf, small_screens, transcript, visit
from tests.processes import ServerProcess


def test_two_phones_play_a_round(visitor, installed, tmp_path):
    with ServerProcess(tmp_path, "dice", env=installed) as server:
        one = visit(visitor(phone=True), server)
        one.get_by_label("60 s a turn").check()
        button(one, "Play Liar's Dice").click()
        other = join(visitor(phone=True), server, invite(one, "play"))
        expect(one.get_by_role("timer")).to_contain_text("s left")
        expect(shelf(other, "Player 1").get_by_role("img", name="hidden")).to_have_count(4)
        button(one, "More").click()
        button(one, "Bid 2 × 5").click()
        expect(button(other, "Bid 2 × 5")).to_be_disabled()
        for _ in small_screens(other):
            for part in (button(other, "Liar!"), transcript(other), other.get_by_label("Type a command")):
                expect(part).to_be_in_viewport(ratio=1)
        button(other, "Liar!").click()
        expect(transcript(one)).to_contain_text("loses a die")
        expect(one.locator(".cup .die")).to_have_count(7)
        assert fits_its_window(one)
