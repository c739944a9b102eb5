"""Exported games in Chromium, from a host that only sends files, or from no host at all."""

import zipfile

import pytest

from eventgame.engine import catalog
from eventgame.engine.recorder import Recorder
from eventgame.formats.logfile import LogReader
from tests.export.support import StaticHost, exported
from tests.net.web.driving import answered, button, echoes, expect, say, transcript
from tests.processes import FIXTURES, replay_json
from tests.story.walks import SHORTEST, TO_THE_BOX

TITLES = {"upstairs": "Upstairs", "puffin_post": "Puffin Post", "mystery": "A Murder Mystery"}
HAS_OFFLINE_COPY = "async () => { await navigator.serviceWorker.ready; }"
FILL_THE_STORAGE = """isFull => {
    window.add ??= IDBObjectStore.prototype.add;
    IDBObjectStore.prototype.add = isFull ? () => { throw new DOMException("", "QuotaExceededError"); } : window.add;
}"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("host")


@pytest.fixture(scope="module")
def publish(folder):
    """Gives the path of a bundled game's folder, zip or file, which is exported when it is first wanted."""
    return lambda name: path if (path := folder / "games" / name).exists() else exported(path.stem, path)


@pytest.fixture
def host(folder):
    with StaticHost(folder) as running:
        yield running


def in_frame(context, host, path, sandbox=None):
    """The game, in a frame on a page of another site: the same host, under another name."""
    limits = "" if sandbox is None else f'sandbox="{sandbox}"'
    style = "position: fixed; inset: 0; width: 100%; height: 100%; border: 0"
    frame = f'<iframe src="{host.address}/games/{path}" style="{style}" {limits}></iframe>'
    (host.folder / "shop.html").write_text(f'<meta name="viewport" content="width=device-width">{frame}')
    return Framed(visit(context, f"http://localhost:{host.server_port}/shop.html"))


class Framed:
    """Things are found in the frame, and keys go to the page."""

    def __init__(self, page):
        self.page, self.keyboard, self.expect_download = page, page.keyboard, page.expect_download

    def __getattr__(self, name):
        return getattr(self.page.frame_locator("iframe"), name)


def visit(context, address):
    page = context.new_page()
    page.goto(address)
    return page


def play(page, title="Upstairs"):
    button(page, f"Play {title}").click()
    expect(page.get_by_label("Type a command")).to_be_attached()
    return page


def download(page, file):
    button(page, "Save").click()
    with page.expect_download() as started:
        button(page, "Download the save").click()
    started.value.save_as(file)
    button(page.get_by_role("dialog", name="Save"), "Close").click()
    return file


def twin_of(log):
    header = LogReader.of(log.read_bytes()).header
    return Recorder(catalog.load_rules(header.kind, header.edition), seed=header.seed)


def play_story(page, game, file, *, to_the_end):
    """Returns the number of moves."""
    play(page, TITLES[game])
    pictures = page.locator(".story .picture-base img").first
    expect(pictures).not_to_have_js_property("naturalWidth", 0)
    twin = twin_of(download(page, file))
    walk = SHORTEST if game == "upstairs" else [line for line, _ in twin.replay.rules.edition.tests[0].commands]
    for line in (walk := walk if to_the_end else walk[:3]):
        twin.send(text := line if isinstance(line, str) else line.shown(twin.replay.state))
        say(page, text)
        while page.locator("dialog[open]").count():
            page.keyboard.press("Escape")
    return len(walk)


def solve_mystery(page, file):
    button(page, "New case").click()
    expect(page.get_by_role("gridcell").first).to_be_visible()
    twin = twin_of(download(page, file))
    case, solution = twin.replay.rules.edition.case, twin.replay.rules.edition.solution
    names = [person["name"] for person in twin.replay.view(1)["people"]]
    for name, square in zip(names, solution.squares, strict=True):
        page.get_by_role("group", name="People").get_by_role("button", name=name).click()
        with answered(page):
            page.locator(f"[data-square={case.board.grid.names[square]}]").click()
    button(page, "Accuse").click()
    page.get_by_role("dialog").get_by_role("radio", name=names[case.murderer(solution)]).check()
    button(page, "Make the accusation").click()
    expect(page.get_by_role("heading", name="Case closed")).to_be_visible()
    return len(names) + 1


@pytest.mark.parametrize("place", ["sub-path", pytest.param("frame", marks=pytest.mark.long), "file"])
@pytest.mark.parametrize("game", ["upstairs", *(pytest.param(game, marks=pytest.mark.long) for game in [*TITLES][1:])])
def test_each_game_is_played_from_each_place_and_its_log_replays(visitor, publish, host, tmp_path, game, place):
    context, asked, log = visitor(phone=True), [], tmp_path / "save.msgpack"
    context.on("request", lambda request: asked.append(request.url))
    if place == "sub-path":
        page = visit(context, f"{host.address}/games/{publish(game).name}/")
    elif place == "frame":  # as itch.io does it
        with zipfile.ZipFile(publish(f"{game}.zip")) as archive:
            archive.extractall(unpacked := publish(f"{game}.zip").with_name(f"{game}-unpacked"))
        page = in_frame(context, host, f"{unpacked.name}/index.html")
    else:
        page = visit(context, publish(f"{game}.html").as_uri())
    expect(page.get_by_role("heading", level=1)).to_have_text(TITLES[game])

    to_the_end = game == "mystery" or place == "sub-path"
    moves = solve_mystery(page, log) if game == "mystery" else play_story(page, game, log, to_the_end=to_the_end)
    replayed = replay_json(download(page, log))
    assert (replayed["ok"], replayed["commands"], bool(replayed["view"]["ending"])) == (True, moves, to_the_end)
    ours = (f"{host.address}/games/", f"http://localhost:{host.server_port}/", "data:", "blob:", "file:")
    assert [address for address in asked if not address.startswith(ours)] == []
    assert place != "file" or len([address for address in asked if address.startswith("file:")]) == 1


@pytest.mark.long
def test_a_game_goes_on_offline_and_then_under_the_next_revision(visitor, tmp_path, audit):
    out = exported(FIXTURES / "upstairs-3.toml", tmp_path / "host" / "game")
    with StaticHost(out.parent) as host:
        page = visit(visitor(phone=True), f"{host.address}/game/")
        expect(page.locator(".intro")).to_contain_text("Your aunt Edith rang")
        audit(page, "the title page")
        say(play(page), *TO_THE_BOX[:2])
        page.evaluate(HAS_OFFLINE_COPY)
        assert page.context.new_cdp_session(page).send("Page.getAppManifest")["errors"] == []
        host.stop()
        page.reload()
        expect(echoes(page)).to_have_count(2)
        say(page, *TO_THE_BOX[2:])
        expect(page.locator(".story .picture-base img").last).not_to_have_js_property("naturalWidth", 0)

    exported("upstairs", out, "--from", FIXTURES / "upstairs-3.toml")
    with StaticHost(out.parent, host.server_port):
        page.reload()
        expect(transcript(page)).to_contain_text("revision 4")
        say(page, *SHORTEST[len(TO_THE_BOX) :])
        expect(page.get_by_role("dialog", name="The end. You have won.")).to_be_visible()


@pytest.mark.long
def test_a_second_tab_never_writes_over_the_first(visitor, publish, host, tmp_path):
    context = visitor()
    first = play(visit(context, f"{host.address}/games/{publish('upstairs').name}/"))
    say(first, "take torch")
    second = visit(context, first.url)
    expect(button(first, "Play here")).to_be_visible()
    expect(echoes(second)).to_have_count(1)
    say(second, "down")

    # Now the second is not told that it has lost the seat, as a tab that the browser has frozen is not.
    first.evaluate("() => { BroadcastChannel.prototype.postMessage = () => {}; }")
    button(first, "Play here").click()
    expect(echoes(first)).to_have_count(2)
    say(first, "take screwdriver")
    second.get_by_label("Type a command").fill("up")
    second.keyboard.press("Enter")
    expect(button(second, "Play here")).to_be_visible()
    records = LogReader.of(download(second, tmp_path / "save.msgpack").read_bytes())
    assert [record.typed for record in [*records][1:]] == ["take torch", "down", "take screwdriver"]


def test_a_save_outlasts_full_storage_and_a_lost_seat_and_loads_from_a_file(visitor, publish, host, tmp_path, audit):
    page = play(visit(visitor(), f"{host.address}/games/{publish('upstairs').name}/"))
    page.evaluate(FILL_THE_STORAGE, True)
    say(page, "take torch")
    expect(page.locator(".banner")).to_contain_text("cannot save")
    log = download(page, tmp_path / "save.msgpack")
    page.evaluate(FILL_THE_STORAGE, False)
    say(page, "down")
    expect(page.locator(".banner")).to_be_empty()
    button(page, "Save").click()
    audit(page, "the dialog of the save")

    page.evaluate("() => { localStorage.clear(); location.hash = ''; }")
    page.locator("a.seat").click()
    expect(echoes(page)).to_have_count(2)

    page.get_by_role("link", name="All games").click()
    page.locator("input[type=file]").set_input_files(FIXTURES / "mystery-solved.msgpack")
    expect(page.locator(".trouble")).to_contain_text("a save of another game")
    page.locator("input[type=file]").set_input_files(log)
    expect(echoes(page)).to_have_count(1)

    page.get_by_role("link", name="All games").click()
    button(page, "Forget Upstairs").first.click()
    button(page, "Forget it").click()
    page.reload()
    expect(page.locator("a.seat")).to_have_count(1)


@pytest.mark.long
def test_one_file_plays_in_a_frame_that_allows_only_scripts_and_says_that_it_cannot_save(visitor, publish, host):
    page = in_frame(visitor(), host, publish("upstairs.html").name, "allow-scripts")
    say(play(page), "take torch", "down")
    expect(transcript(page)).to_contain_text("Cellar")
    expect(page.locator(".banner")).to_contain_text("cannot save")


def test_a_folder_that_is_opened_as_a_file_says_what_to_do(visitor, publish):
    page = visit(visitor(), (publish("upstairs") / "index.html").as_uri())
    button(page, "Play Upstairs").click()
    expect(page.locator(".trouble")).to_contain_text("export the game as one .html file")


def test_a_game_in_french_with_markup_in_its_text_stays_french_and_text(visitor, tmp_path):
    markup = "</script><img src=x onerror=alert(1)> {title} é"
    (tmp_path / "a.toml").write_text(
        f'format = 2\nid = "a"\nlanguage = "fr"\ntitle = "{markup}"\nintro = "</script>"\nstart = "hall"\n'
        '[rooms.hall]\nname = "Entrée"\ntext = "Rien."\n'
        '[things.lampe]\nname = "la lampe"\nin = "hall"\nportable = true\n',
        encoding="utf-8",
    )
    page = visit(visitor(), exported(tmp_path / "a.toml", tmp_path / "a.html").as_uri())
    expect(page.get_by_role("heading", level=1)).to_have_text(markup)
    expect(page.locator(".intro")).to_have_text("</script>")
    page.locator("form.game button").click()
    expect(transcript(page)).to_contain_text("Rien.")
    expect(button(page, "Sauvegarde")).to_be_visible()
    page.locator(".command-line input").fill("prendre la lampe")
    page.keyboard.press("Enter")
    expect(transcript(page)).to_contain_text("Tu prends la lampe.")
