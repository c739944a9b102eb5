"""What a pile of logs says about a game: how far players get, and what stops them. Nothing here does I/O.

`match.Follower` watches one match being verified, and `summary.summarise` adds many of them up.
"""
