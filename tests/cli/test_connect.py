"""Where `connect` goes, and what it says when it cannot get in."""

import pytest
import trustme
from click.testing import CliRunner

from eventgame.cli import dialling, main
from tests.processes import ServerProcess


@pytest.fixture
def run(tmp_path):
    def run(*args, server=None):
        env = {"XDG_STATE_HOME": str(tmp_path / "state"), "EVENTGAME_SERVER": server}
        return CliRunner().invoke(main, ["connect", *map(str, args)], env=env, catch_exceptions=False)

    return run


@pytest.fixture
def dialled(monkeypatch):
    """The host, port and use of TLS of each call. No socket is opened."""
    calls = []

    def dialer(host, port, tls):
        async def dial():
            calls.append((host, port, tls is not None))
            raise OSError

        return dial

    monkeypatch.setattr(dialling, "dialer", dialer)
    return calls


@pytest.mark.parametrize(
    ("args", "server", "expected"),
    [
        (["--join", "http://games.example:7412/#play=a.b"], None, ("games.example", 7411, False)),
        (["--watch", "https://games.example/x/#watch=a.b"], None, ("games.example", 7411, True)),
        (["--join", "http://[::1]:7412/#play=a.b"], None, ("::1", 7411, False)),
        (["other.example:9", "--join", "https://games.example/#play=a.b"], None, ("other.example", 9, False)),
        (["--join", "https://games.example/#play=a.b"], "other.example:9", ("other.example", 9, False)),
        (["--join", "a.b"], None, ("127.0.0.1", 7411, False)),
    ],
)
def test_a_link_names_the_server_unless_the_player_does(run, dialled, args, server, expected):
    run(*args, server=server)
    assert dialled == [expected]


@pytest.mark.parametrize(
    ("args", "said"),
    [
        (["http://games.example/#play=a.b"], "goes after --join"),
        (["--join", "http:///#play=a.b"], "names no server"),
        (["--join", "http://[/#play=a.b"], "names no server"),
    ],
)
def test_a_misplaced_or_broken_link_goes_nowhere(run, dialled, args, said):
    result = run(*args)
    assert (result.exit_code, dialled) == (2, [])
    assert said in result.stderr


@pytest.mark.long
def test_mistakes_at_a_plain_server_are_named(run, tmp_path):
    with ServerProcess(tmp_path / "saves") as server:
        assert "does not speak it" in run(server.port, "--tls").stderr
        assert 'no match "0123"' in run(server.port, "--resume", "0123").stderr


def test_an_untrusted_certificate_points_to_the_flag(run, tmp_path):
    certificate = trustme.CA().issue_cert("127.0.0.1")
    certificate.cert_chain_pems[0].write_to_path(tmp_path / "cert.pem")
    certificate.private_key_pem.write_to_path(tmp_path / "key.pem")
    env = {"EVENTGAME_TLS_CERT": tmp_path / "cert.pem", "EVENTGAME_TLS_KEY": tmp_path / "key.pem"}
    with ServerProcess(tmp_path / "saves", env=env) as server:
        assert "add --tls-ca FILE" in run(server.port, "--tls").stderr
