import pytest

from eventgame.story.prover.bdd.symbolic import SymbolicSearch
from eventgame.story.prover.explicit import ExplicitSearch
from eventgame.story.prover.proof import proof
from tests.story.prover.writing import compiled

HEAD = 'format = 1\nid = "test"\ntitle = "Test"\nstart = "hall"\n'


@pytest.fixture(params=[ExplicitSearch, lambda: SymbolicSearch(1_000_000)], ids=["explicit", "symbolic"])
def search(request):
    return request.param()


@pytest.fixture
def check(search):
    """The report on a story's body, by each search in turn."""

    def check(body, old=None):
        *_, report = proof(search, compiled(HEAD + body), old and compiled(HEAD + old))
        return report

    return check
