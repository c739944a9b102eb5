import importlib.util

import pytest

from tests.processes import ServerProcess, need, need_chromium

PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
# Only ever reached by a failing test, so it can allow for a busy machine.
PATIENCE_MS = 30_000


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with ServerProcess(tmp_path_factory.mktemp("saves"), "--unchecked") as running:
        yield running
        assert "Traceback" not in running.stderr
        assert '"level": "error"' not in running.stderr


# For one module at a time: Playwright keeps an event loop in this thread, which must be gone before trio's tests.
@pytest.fixture(scope="module")
def chromium():
    program = need_chromium()
    need("Playwright", importlib.util.find_spec("playwright"))
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program)
        yield browser
        browser.close()


@pytest.fixture
def visitor(chromium):
    """Makes browsers with nothing in common. An exception in a page, or a breach of its policy, fails the test."""
    contexts, faults = [], []

    def new(*, phone=False, **options):
        context = chromium.new_context(**(PHONE if phone else DESKTOP) | options, reduced_motion="reduce")
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda error: faults.append(error.error.stack))
        context.on("console", lambda line: faults.append(line.text) if "Content Security" in line.text else None)
        contexts.append(context)
        return context

    yield new
    for context in contexts:
        context.close()
    assert faults == []
