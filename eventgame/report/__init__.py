"""What a pile of logs says about a game, and the pages that show it. Nothing here reads a log or prints.

`match.Follower` watches one match being verified, and `summary.summarise` adds many of them up. The names below are
public: a kind adds its own sections with them. See docs/presentation.md.
"""

from eventgame.kind import Step
from eventgame.report.segment import Segment
from eventgame.report.tables import Table, tally

__all__ = ["Segment", "Step", "Table", "tally"]
