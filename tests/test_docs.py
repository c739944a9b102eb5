"""The docs' links lead somewhere, and the example of the test kit passes."""

import re

import pytest

from tests.processes import ROOT

PAGES = sorted(
    [*ROOT.glob("*.md"), *(page for top in ("docs", "examples", "fixtures") for page in (ROOT / top).rglob("*.md"))]
)
CODE = re.compile(r"^```(\w*)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def prose(page):
    return CODE.sub("", page.read_text())


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_and_named_file_exists(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"
    for path in re.findall(r"`((?:tests|eventgame|benchmarks)/[\w/.-]+)`", prose(page)):
        assert (ROOT / path).exists(), path


def test_the_example_of_the_test_kit_passes():
    ((_, example),) = CODE.findall((ROOT / "docs" / "testing-a-kind.md").read_text())
    exec(example, names := {})
    tests = [function for name, function in names.items() if name.startswith("test_")]
    assert len(tests) == 3
    for test in tests:
        test()
