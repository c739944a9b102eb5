import pytest

from eventgame.story.prover.static_warnings import static_warnings
from tests.story.playing import HEAD, story

NAMESPACE = 'xmlns="http://www.w3.org/2000/svg"'


@pytest.mark.parametrize(
    ("svg", "is_blank"),
    [
        (f'<?xml version="1.0"?>\n<!-- <svg> -->\n<svg\n  viewBox="0 0 1 1" {NAMESPACE}/>', False),
        ('<svg viewBox="0 0 1 1"></svg>', True),
        (f'<svg xmlns:xlink="http://www.w3.org/1999/xlink"><g {NAMESPACE}/></svg>', True),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_an_svg_that_no_browser_would_show_is_warned_of(tmp_path, svg, is_blank, encoding):
    (tmp_path / "hall.svg").write_text(svg, encoding=encoding)
    (tmp_path / "story.toml").write_text(f'{HEAD}[rooms.hall]\nimage = "hall.svg"\n')
    found = [(each.name, each.line) for each in static_warnings(story(tmp_path / "story.toml"))]
    assert found == [("blank-picture (hall.svg)", 6)] * is_blank


def test_an_empty_picture_is_warned_of(tmp_path):
    (tmp_path / "hall.png").touch()
    (tmp_path / "story.toml").write_text(f'{HEAD}[rooms.hall]\nimage = "hall.png"\n')
    assert [each.name for each in static_warnings(story(tmp_path / "story.toml"))] == ["blank-picture (hall.png)"]
