"""The pages in Spanish, in French, and in a language of Greek letters that shows up any string written in the code."""

import json
import re
from pathlib import Path

import pytest

from eventgame import export, presentation
from eventgame.languages import PAGES, WORDS, Language, bundled_codes, bundled_file
from eventgame.languages.catalogue import entries
from eventgame.languages.labels import bundled_labels, own_labels
from eventgame.languages.sentences import say_in
from eventgame.net import web
from tests.net.web.driving import answered, button, expect, transcript, visit
from tests.net.web.workshop import write_workshop
from tests.processes import ROOT, JsonClient, ServerProcess
from tests.story.test_catalogue import beside, pseudo_files

STORIES = ROOT / "tests" / "story" / "languages"
# Keeps every text and label that is ever on the page, however briefly.
RECORD_WORDS = """
window.shown = new Set();
new MutationObserver(() => {
    const walker = document.createTreeWalker(document.querySelector("#page") ?? document.createElement("p"));
    for (let node; (node = walker.nextNode()); ) {
        if (node.nodeType === Node.TEXT_NODE && !node.parentElement.closest("noscript")) shown.add(node.data);
        for (const name of ["aria-label", "aria-valuetext", "title", "placeholder", "alt"])
            shown.add(node.getAttribute?.(name) ?? "");
    }
}).observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
"""
SAY_ALL = """async ([code, own, cases]) => {
    const { say, useLanguage } = await import("./labels.js");
    useLanguage(code, own);
    return cases.map(([id, variables]) => say(id, variables));
}"""
OWN_LABELS = """
home-show-all = { $count ->
        [0] none
        [one] one
        [few] a few
       *[other] { NUMBER($count) }
    }
invitation-players = { CAPITAL($players) }; { OR($players) }; { AND($players) }; { page-close }
home-author = { $missing }
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    games = [STORIES / "es.toml", STORIES / "fr.toml", "mystery"]
    with ServerProcess(tmp_path_factory.mktemp("saves"), *games, "--unchecked") as running:
        yield running


def words_in(text):
    return set(re.findall(r"[^\W\d_]{2,}", text.lower()))


def words_shown(page):
    return words_in(" ".join(page.evaluate("[...shown]")))


def tap(page, *keys):
    """Each is a button that makes one move."""
    for key in keys:
        scope = page.locator("dialog[open]") if key.split()[0] in ("verb", "tool", "topic") else page.locator(".story")
        while key.split()[0] in ("thing", "exit") and page.locator("dialog[open]").count():
            page.keyboard.press("Escape")
        with answered(page):
            scope.locator(f".chip[data-key='{key}']").tap()


def try_code(page, *names):
    for name in names:
        button(page.locator(".lock"), name).tap()
    with answered(page):
        page.locator(".lock .primary").tap()


def test_the_page_fills_in_every_label_as_python_does(visitor, server):
    page = visit(visitor(), server)
    own = ((PAGES, OWN_LABELS),)
    for language in (
        *map(Language, [*bundled_codes(), "fr-CA"]),
        *(Language(code, own) for code in ("es", "pl", "xx")),
    ):
        cases = []
        for name, label in bundled_labels()["en"].items():
            variables = dict.fromkeys(re.findall(r'"variable": "(\w+)"', json.dumps(label)), "¿él?")
            for number, key in ((0, "use"), (1, "hard"), (3, "story"), (12345, "constructor")):
                special = {"count": number, "id": key, "tier": key, "kind": key, "players": ["ana", "Bea", "Cy"]}
                cases.append((name, {each: special.get(each, value) for each, value in variables.items()}))
        said = page.evaluate(SAY_ALL, [language.code, own_labels(language), cases])
        wanted = [say_in(language, name, **variables) for name, variables in cases]
        differing = {name for (name, _), one, other in zip(cases, said, wanted, strict=True) if one != other}
        assert differing <= ({"home-author"} if language.code == "es" else set()), language  # Python skips to English


def test_every_label_that_a_script_names_is_in_the_catalogue():
    folders = [Path(web.__file__).parent / "pages", presentation.installed()["story"].pages]
    folders.append(Path(export.__file__).parent / "pages")
    scripts = " ".join(file.read_text(encoding="utf-8") for folder in folders for file in folder.glob("*.js"))
    assert set(re.findall(r'say\("([\w-]+)"', scripts)) - set(entries(bundled_file("en", PAGES))) == set()


@pytest.mark.parametrize(("code", "title"), [("es", "El museo"), ("fr", "Le musée")])
def test_a_story_is_won_by_taps_with_no_english(visitor, server, code, title):
    def label(name, **variables):
        return say_in(Language(code), name, **variables)

    context, sockets, is_down = visitor(phone=True), [], [False]
    context.add_init_script(RECORD_WORDS)
    context.route_web_socket(
        re.compile("/ws$"),
        lambda near: near.close() if is_down[0] else (near.connect_to_server(), sockets.append(near)),
    )
    page = visit(context, server)
    button(page, f"Play {title}").tap()
    expect(page.locator("html")).to_have_attribute("lang", code)
    is_down[0] = True
    page.reload()
    expect(page.get_by_text(label("match-offline"))).to_be_visible()
    is_down[0] = False

    expect(transcript(page).locator(".listing")).to_have_count(1)
    tap(page, "exit north", "thing door", "verb open", "thing porter")
    expect(page.locator(".reply")).to_be_empty()  # the topics are buttons, and are not listed again
    tap(page, "topic cellar")
    with answered(page):
        page.get_by_label(label("close-up-other-topic")).fill({"es": "estrellas", "fr": "étoiles"}[code])
        button(page, label("close-up-ask")).tap()
    expect(page.locator(".reply")).to_contain_text(re.compile("Dos y medio|Deux et demi"))
    tap(page, "thing safe")
    try_code(page, "1")
    try_code(page, *"079")
    tap(page, "exit left", "thing scales")
    for name in ("2", label("lock-decimal-mark"), "5"):
        button(page, name).tap()
    expect(page.locator(".lock .display")).to_have_value("2,5")
    try_code(page)
    page.keyboard.press("Escape")
    with answered(page):
        button(page, label("hints-title")).tap()

    is_down[0] = True
    sockets[-1].close()
    expect(page.get_by_text(label("match-offline"))).to_be_visible()
    is_down[0] = False
    tap(page, "exit right", "exit up", "thing panel")
    try_code(page, *(label(f"direction-{way}") for way in ("up", "up", "left")))
    tap(page, "thing casket")
    try_code(page, label("lock-dial-back", number=2))
    tap(page, "thing gold_key", "exit down", "thing door", "verb open", "exit north")
    expect(page.get_by_role("dialog", name=label("story-won"))).to_be_visible()
    assert transcript(page).locator(".place").count() == 6

    files = [bundled_file(code, name) for name in (PAGES, "game.ftl")]
    native = re.sub(r"(?m)^#.*|^[\w-]+ =|\$[\w-]+|\[\w+\]", "", "\n".join(files))
    authors = re.findall(r'"([^"]*)"', (STORIES / f"{code}.toml").read_text(encoding="utf-8"))
    english = words_in(bundled_file("en", PAGES) + bundled_file("en", "game.ftl")) | {"door", "porter", "safe"}
    prose = " ".join(each for each in authors if not re.fullmatch(r"[a-z_]+|.*\(.*|\w+ \w+ on \w+", each))
    assert (words_shown(page) & english) - words_in(native + prose) == set()


def test_the_pages_outside_a_match_follow_the_browser(visitor, server):
    page = visit(visitor(locale="es-MX"), server)
    expect(page.locator("html")).to_have_attribute("lang", "es-MX")
    button(page, "Caso nuevo").click()
    expect(page.locator("html")).to_have_attribute("lang", "en")
    page.get_by_role("link", name="All games").click()
    expect(page.get_by_role("heading", name="Seguir jugando")).to_be_visible()
    page.evaluate("location.hash = '#watch=nothing'")
    expect(page.get_by_text("Esa invitación no corresponde")).to_be_visible()
    expect(visit(visitor(locale="de"), server).get_by_role("heading", name="A new game")).to_be_visible()


def test_no_string_bypasses_the_catalogue(visitor, tmp_path):
    text = Path(write_workshop(tmp_path)).read_text(encoding="utf-8")
    text = text.replace('"green", "blue"] }', '"green", "blue"], any_order = true }')
    story = beside(tmp_path, text, pseudo_files() | {WORDS: '[lists]\nspellings = ["λοοκ"]'})
    greek = Language("xx", tuple(pseudo_files().items()))
    context = visitor(phone=True)
    context.add_init_script(RECORD_WORDS)
    # The pages outside a match take only a bundled language, so this browser's English is in Greek letters too.
    module = f"export default {json.dumps({'en': own_labels(greek)})}"
    context.route("**/bundled-labels.js", lambda route: route.fulfill(body=module, content_type="text/javascript"))

    def press(name, **variables):
        page.get_by_role("button", name=say_in(greek, name, **variables)).last.tap()

    with ServerProcess(tmp_path / "saves", story, "--unchecked") as server, JsonClient(server.port) as friend:
        page = visit(context, server)
        press("home-play-game", title="Workshop")
        press("people-invite")
        invitation = page.locator("#invite-play").input_value()
        friend.join(invitation.partition("=")[2])
        friend.ask(type="command", command={"type": "enter_code", "thing": "safe", "code": "1"})
        friend.ask(type="command", chat="12")
        expect(transcript(page)).to_contain_text("12")
        things = ["coin", "letter", "bell", "shelf", "drawer", "parrot", "scales", "diary", "cryptex", "paintbox"]
        tap(page, *(f"thing {thing}" for thing in things))
        expect(page.locator(".lock")).to_contain_text(say_in(greek, "lock-press-any-order"))
        tap(page, "thing padlock")
        try_code(page, say_in(greek, "direction-left"))
        tap(page, "thing safe")
        for name in ("zoom-picture", "page-close", "notebook-title"):
            press(name)
        page.locator(".index-card").first.tap()
        press("notebook-pin")
        page.keyboard.press("Escape")
        with answered(page):
            press("hints-title")
        tap(page, "exit north", "thing gate", "verb open")
        press("story-continue")
        page.locator(".bar a").tap()
        press("home-forget", title="Workshop")
        for fragment, heading in (("#seat=0", "stranger-title"), (invitation, "invitation-title")):
            page.evaluate("to => location.assign(to)", fragment)
            expect(page.get_by_role("heading", name=say_in(greek, heading))).to_be_visible()
        page.go_back()
        page.go_back()
        server.kill()
        page.locator("a.seat").tap()
        expect(page.get_by_text(say_in(greek, "match-offline"))).to_be_visible()
        latin = {word for word in words_shown(page) if word.isascii()}
        server.start()
    authors = words_in(" ".join(re.findall(r'"[^"]*"|(?<=things)\.\w+', text)))
    months = words_in("jan feb mar apr may jun jul aug sep oct nov dec am pm")
    assert latin - authors - months <= {"eventgame", "host"}
