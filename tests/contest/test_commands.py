"""`eventgame host` and `eventgame contest`, as real processes."""

import contextlib
import json
import re
import subprocess

from tests.contest.school import write_vault
from tests.processes import EVENTGAME, JsonClient, ServerProcess, environment, eventgame, free_port


@contextlib.contextmanager
def hosting(folder, port, *more, game="vault.toml"):
    """Yields what `host` printed, and ends it as `kill -9` does."""
    command = [*EVENTGAME, "host", game, "--host", "127.0.0.1", "--port", str(port), *more]
    with subprocess.Popen(command, cwd=folder, env=environment(), stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            printed = ""
            while "Saves go to" not in printed:
                printed += (line := process.stdout.readline())
                assert line, printed
            yield printed
        finally:
            process.kill()


def test_host_comes_back_with_the_same_port_code_and_teams(tmp_path):
    write_vault(tmp_path)
    port = free_port()
    with hosting(tmp_path, port, "--minutes", "2.5") as first, JsonClient(port) as player:
        code, link = re.search(r"and type: +(\w+)", first)[1], re.search(r"\S+#console=\S+", first)[0]
        welcome = player.ask(type="join_team", protocol=1, code=code, team="Owls")
        assert (welcome["contest"]["left_ms"], "█" in first, "this machine only" in first) == (150_000, True, True)
        assert "running" in eventgame("contest", "start", link, "--server", port).stdout
    with hosting(tmp_path, port) as second, JsonClient(port) as player:
        assert (link in second, "running, with 1 team" in second) == (True, True)
        assert player.resume(welcome["token"])["contest"]["phase"] == "running"
        eventgame("contest", "end", link, "--server", port)
    with hosting(tmp_path, port) as third:
        assert re.search(r"and type: +(\w+)", third)[1] != code


def test_host_leaves_a_contest_that_is_being_played_when_it_is_given_another_theme(tmp_path):
    port = free_port()
    with hosting(tmp_path, port, game="mystery") as first, JsonClient(port) as player:
        player.ask(type="join_team", protocol=1, code=re.search(r"and type: +(\w+)", first)[1], team="Owls")
    with hosting(tmp_path, port, "--theme", "farm", game="mystery") as second:
        assert ("Farm is served" in second, "goes on as it was" in second) == (True, False)


def test_the_commands_run_a_contest_from_its_opening_to_its_deletion(tmp_path):
    with ServerProcess(tmp_path / "saves", write_vault(tmp_path), env={"EVENTGAME_HOST_KEY": "s3cret"}) as server:

        def contest(*args):
            return eventgame("contest", *args, "--server", f"127.0.0.1:{server.port}")

        assert "not this server's host key" in contest("new", "vault", "--host-key", "guess").stderr
        assert "above 0" in contest("new", "vault", "--host-key", "s3cret", "--minutes", "nan").stderr
        opened = json.loads(contest("new", "vault", "--host-key", "s3cret", "--json").stdout)
        key = opened["key"]
        assert opened["links"]["join"] == f"http://127.0.0.1:{server.web_port}/#code={opened['code']}"
        connect = ["connect", server.port, "--code", opened["code"], "--name", "Ann", "--team"]
        waiting = eventgame(*connect, "Owls\x1b[2J", typed=["look"]).stdout
        assert ("Wait for the host" in waiting, "has not started" in waiting, "\x1b" in waiting) == (True, True, False)
        contest("start", key)
        contest("say", key, "Good luck.")
        played = eventgame(*connect, "Foxes", typed=["enter 1234 on box"]).stdout
        assert "From the host: Good luck." in played
        assert 'There is no team "Fox"' in contest("extend", key, "--minutes", "1", "--team", "Fox").stderr
        results = json.loads(contest("results", key, "--json").stdout)
        assert (results["phase"], results["teams"][0]["team"], results["teams"][0]["steps"]) == ("running", "Foxes", 1)
        assert "\x1b" not in contest("results", key).stdout + contest("results", key, "--csv").stdout
        assert json.loads(eventgame("report", tmp_path / "saves", "--json").stdout)["matches"] == 2
        assert "2 teams" in contest("delete", key).stdout
        assert list((tmp_path / "saves").glob("*.msgpack")) == []


def test_prune_deletes_a_contest_whole_or_not_at_all(tmp_path):
    saves, args = tmp_path / "saves", (write_vault(tmp_path), "--host-key", "s3cret")

    def left_by_prune(*flags):
        assert eventgame("matches", "prune", "--older-than", "0s", "--store", saves, *flags).returncode == 0
        return len(list(saves.glob("*.msgpack")))

    with ServerProcess(saves, *args) as server, JsonClient(server.port) as host:
        opened = host.ask(type="new_contest", host_key="s3cret", game="vault")
        host.ask(type="host", key=opened["key"], action="start")
        connect = ["connect", server.port, "--code", opened["code"], "--team"]
        eventgame(*connect, "Owls", typed=[f"enter {pet} on safe" for pet in ("cat", "dog", "eel")])
        eventgame(*connect, "Foxes", typed=["look"])
    listed = json.loads(eventgame("matches", "list", "--json", "--store", saves).stdout)["matches"]
    assert sorted(row["state"] for row in listed if "contest" in row) == ["unfinished", "won"]
    assert left_by_prune("--finished") == 3
    with ServerProcess(saves, *args) as server:
        eventgame("contest", "end", opened["key"], "--server", server.port)
    assert left_by_prune("--finished") == 0


def test_a_contest_spans_two_servers_with_one_database(tmp_path, database_url):
    args = (database_url, write_vault(tmp_path), "--host-key", "s3cret")
    with (
        ServerProcess(*args) as one,
        ServerProcess(*args) as two,
        JsonClient(one.port) as host,
        JsonClient(two.port) as owls,
    ):
        opened = host.ask(type="new_contest", host_key="s3cret", game="vault")
        owls.ask(type="join_team", protocol=1, code=opened["code"], team="Owls")
        for action, answer in [("start", "events"), ("pause", "error"), ("resume", "events")]:
            host.ask(type="host", key=opened["key"], action=action)
            owls.send(type="command", text="look")
            while (message := owls.receive())["type"] != "error" and "id" not in message:
                pass
            assert message["type"] == answer
        assert host.ask(type="host", key=opened["key"], action="view")["teams"][0]["seats"][0]["here"]


def test_a_kind_with_no_hooks_is_only_playing_or_finished(installed, tmp_path):
    server = ServerProcess(tmp_path, "dice", "--host-key", "s3cret", env=installed)
    with server, JsonClient(server.port) as host, JsonClient(server.port) as one, JsonClient(server.port) as two:
        opened = host.ask(type="new_contest", host_key="s3cret", game="dice", options={"dice": 1})
        for player in (one, two):
            player.ask(type="join_team", protocol=1, code=opened["code"], team="Table")
        (team,) = host.ask(type="host", key=opened["key"], action="start")["teams"]
        assert (team["outcome"], team["of_steps"], team["puzzles"]) == ("playing", 0, [])
        for player, text in [(one, "2 4"), (two, "liar")]:
            player.send(type="command", text=text)
            while player.receive().get("typed") != text:
                pass
        assert host.ask(type="host", key=opened["key"], action="results")["teams"][0]["outcome"] == "finished"
