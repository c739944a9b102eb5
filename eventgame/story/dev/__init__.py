"""What `eventgame dev` serves. Nothing else imports this package, and its pages are not among the story's own.

The game is an ordinary match on an ordinary server, kept in memory. A log only grows, so a save, a step back or a jump
makes a new match, and the page is told to take its seat. docs/dev.md says what an author sees.
"""
