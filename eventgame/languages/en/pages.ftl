### What the pages and the terminal say round a game. docs/languages.md says how to translate this file.

## Errors, by their codes in docs/protocol.md

error-bad-message = The server did not understand that.
error-too-large = That is too long to send.
error-too-long = That is too long. Try something shorter.
error-unsupported-protocol = This server is of another version. Load the page again.
error-unknown-game = This server does not have that game.
error-bad-options = The game cannot be started with those choices.
error-bad-invite = That invitation does not open any match on this server.
error-bad-token = This server no longer has this match.
error-not-seated = Start or join a game first.
error-already-seated = You are already in a game.
error-watching = You are only watching this game.
error-bad-command = The game did not understand that.
error-duplicate = That move has been played already.
error-out-of-order = That move came out of turn. Try it again.
error-match-full = This match is full.
error-log-full = This match has had as many moves as the server allows.
error-too-many-matches = Too many games have been started from here. Wait a little, and try again.
error-server-full = The server is full. Wait a little, and try again.
error-timeout = The connection was too slow, and was closed.
error-too-slow = The connection fell too far behind, and was closed.
error-replaced = This game is now open in another tab or on another device.
error-shutting-down = The server is stopping. Your game is saved.
error-storage = The server cannot save just now.
error-locked = This match's save is in use by another program.
error-unloadable = This match's save does not load.
error-internal = Something went wrong on the server.

## The terminal

# Words that a player types. The English ones work too.
terminal-word-quit = quit
terminal-word-who = who
terminal-word-invite = invite
terminal-word-save = save
terminal-advice-alone = Type "help" for help, or "quit".
terminal-advice-connected = Type "help", "invite", "who" or "quit". Every move is saved.
terminal-advice-chat = To talk to your team, begin a line with "@" and a space.
terminal-saved-in = Every move is saved in { $file }.
terminal-not-saved = This game is not saved; --save FILE would keep it.
terminal-who = Playing: { $players }. Watching: { $watchers }.
terminal-player-away = { $name } (away)
terminal-player-back = { $name } is back.
terminal-player-left = { $name } has left.
terminal-watchers = Watching: { $watchers }.
terminal-server-gone = The server has gone. Waiting for it to come back; your game is saved.
terminal-cannot-save = The server cannot save just now. Your move will be played as soon as it can.
terminal-connected-again = Connected again.
terminal-rewound = The server's copy of this game is older than what you last saw.
terminal-unanswered = The server did not answer your last commands, so they may not have been played.
terminal-invite-play = To play:
terminal-invite-watch = To watch:
terminal-invite-refused = Only the player who started the match can invite others.
