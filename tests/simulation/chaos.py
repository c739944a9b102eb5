"""The one source of chance in a run, and the count of what it has done."""

import random
from collections import Counter

# The chance of each fault at each opportunity, before a seed scales it.
_ODDS = {
    "power cut in a disk call": 0.006,
    "kill in a disk call": 0.004,
    "short write": 0.15,
    "disk fills": 0.02,
    "failed sync": 0.04,
    "failed call": 0.006,
    "page cache dropped": 0.1,
    "cut": 0.02,
    "failed query": 0.01,
    "commit with its answer lost": 0.03,
    "kill in a query": 0.004,
    "stall": 0.004,
    "cancelled call": 0.15,
    "nap": 0.03,
    "repeated command": 0.3,
    "skipped id": 0.1,
    "bad command": 0.06,
}


class Chaos:
    """Each seed turns some faults off and others up, which reaches states that an even mix never would."""

    def __init__(self, seed):
        self.dice = random.Random(seed)
        self.counts = Counter()
        self.calm = False
        self._odds = {fault: odds * self.dice.choice((0, 0.5, 1, 3)) for fault, odds in _ODDS.items()}

    def strikes(self, fault, boost=1):
        if self.calm or self.dice.random() >= min(0.5, self._odds[fault] * boost):
            return False
        self.note(fault)
        return True

    def note(self, what):
        self.counts[what] += 1

    def toss(self):
        return self.dice.random() < 0.5

    def delay(self, typical_seconds):
        """Often none, so that tasks also meet within one tick of the clock."""
        return self.dice.choice((0, 1, 1, 10)) * typical_seconds * self.dice.random()

    def stall(self, boost=1):
        """How many seconds a call of the store hangs for. Nearly always none."""
        return self.dice.choice((0.3, 1.5, 4)) if self.strikes("stall", boost) else 0
