"""Two ways to get a lie wrong, each as a stand-in for `ClauseCompiler.lie`."""

from eventgame.mystery.solver.parts import ClauseCompiler

_lie = ClauseCompiler.lie


def relations_held_true(reading, person, sentence):
    """The liar's relations have to hold like anyone's, so only some other claim can be the false one."""
    truth = reading.truth(person, sentence)
    relations = [clause for clause in truth if sentence[clause[0][0].said[0].number].other]
    return [*relations, *_lie(reading, person, sentence)]


def negated_by_parts(reading, person, sentence):
    """Every part of the lie has to be false, where one would do."""
    (ways,) = _lie(reading, person, sentence)
    return [(way,) for way in ways]
