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
error-moved = The host has moved you to another team.
error-not-running = The game is not running just now.
error-no-hints-left = Your team has no hints left. You can call the host.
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
terminal-notice = From the host: { $text }
terminal-waiting = You are in the team { $team }. Wait for the host to start.
terminal-time-left = Time left: { $time }.
terminal-word-time = time
terminal-word-pause = pause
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

## Every page

page-close = Close
page-unreachable = The server cannot be reached.
page-other-games = Other games
page-try-again = Try again

## The home page

home-tagline = Locked rooms and lying witnesses. Every move is saved as you make it.
home-your-name = Your name
home-your-name-note = for other players to see
home-new-game = A new game
home-loading = Asking the server for its games…
home-unreachable = The server cannot be reached, or does not know this site as its own. Trying again…
home-kind = { $kind ->
        [story] story
        [mystery] mystery
       *[other] { $kind }
    }
home-author = By { $author }
home-play = Play
home-play-game = Play { $title }
home-starting = Starting…
home-carry-on = Carry on
home-finished = Finished
home-show-all = Show all { $count }
home-seat-player = as { $name }
home-seat-watcher = watching
home-seat-won = won
home-seat-lost = lost
home-forget = Forget { $title }
home-forget-question = Forget { $title }?
home-forget-warning = This browser holds the key to your seat. The match stays on the server, but without that key you cannot go back.
home-forget-yes = Forget it
home-forget-no = Keep it

## The mystery's card on the home page

mystery-blurb = Work out from the testimony where everyone stood, and so who was alone with the victim.
mystery-new-case = New case
mystery-daily-case = Today’s case
mystery-lesson = Learn to play
mystery-starting = Taking statements…
mystery-theme = Theme
mystery-difficulty = Difficulty
mystery-tier = { $tier ->
        [easy] Easy
        [medium] Medium
        [hard] Hard
       *[expert] Expert
    }
mystery-tier-note = { $tier ->
        [easy] Six by six. Each witness says where they stood.
        [medium] Seven by seven. They speak of one another.
        [hard] Eight by eight. One of them is lying.
       *[expert] Nine by nine. A liar, and only one clue to a place.
    }

## The pages that a link opens

invitation-title = You are invited
invitation-to-play = { $host } would like you to play { $title }.
invitation-players = Playing so far: { AND($players) }.
invitation-finished = This match is over, so there is no seat to take. Ask for a link to the next one.
invitation-join = Join the game
invitation-join-again = Join as another player
invitation-return = Carry on as { $name }
invitation-already-seated = You already have a seat in this match.
invitation-joining = Knocking…
seat-link-title = Your seat
stranger-title = Not your seat
stranger-reason = This browser has no key to that match.
stranger-advice = To share a game, its starter sends a link from “Invite”. The address of the page itself opens nothing.
stranger-see-games = See the games

## Round every match

match-all-games = All games
match-opening = Opening your game…
match-watching = You are watching this game.
match-earlier-moves = Earlier moves are saved, but not shown.
match-rewound = The server has gone back to an earlier save of this match.
match-no-storage = This browser keeps no data, so your seat is lost if you leave the page.
match-offline = Reconnecting… Your moves will be kept.
match-connecting = Connecting…
match-play-here = Play here
moves-waiting = Waiting: { $moves }
moves-waiting-count = { $count ->
        [one] { $count } move is waiting.
       *[other] { $count } moves are waiting.
    }
moves-wait-for-last = Wait for your last move to be played.
moves-just-changed = A teammate has just moved on. Look again first.
moves-dropped = A move was not played, since the game had moved on.
moves-dropped-named = Not played, since the game had moved on: { $move }
transcript-title = Transcript
transcript-teammate = { $name }: { $action }
transcript-newer = New moves
command-label = Type a command
command-placeholder = Type a command, or “help”
command-send = Send
chat-title = Team chat
chat-unread = { $count ->
        [one] Team chat: { $count } new message
       *[other] Team chat: { $count } new messages
    }
chat-note = Only players can read this. It is saved with the match.
chat-label = Write to your team

## A player's side of a contest, and the countdown

join-have-code = Have a code?
join-go = Go
join-title = Join a contest
join-bad-code = That code opens no contest. Check it, or ask the host whether the contest has ended.
join-new-team = Name a new team
join-or-new-team = Or name a new team
join-players = { $count ->
        [one] { $count } player
       *[other] { $count } players
    }
join-full = full
join-team = Join the team
join-begun = The contest has begun. To join a team that is playing, ask one of its players or the host.
join-team-full = That team is full. Pick another, or make a new one.
join-team-playing = That team is playing already. Ask one of its players or the host to let you in.
contest-your-team = Your team
contest-waiting = Waiting for the host
contest-waiting-note = The game will start here by itself.
contest-paused = Paused
contest-paused-note = The host has stopped the clock. The game will come back when it runs again.
contest-time-up = Time is up
contest-time-up-note = If the host gives you more time, the game will come back here.
contest-over = The contest has ended
contest-hints-left = { $count ->
        [one] Your team has { $count } hint left.
       *[other] Your team has { $count } hints left.
    }
contest-hint-cost = Each hint adds { $seconds } s to your time.
contest-moved = You are now in the team { $team }.
contest-seat-taken = This device no longer has a seat in the contest. Ask the host.
contest-join-again = Join again
call-title = Call the host
call-title-waiting = Call the host: your call is waiting
call-reason = What about? (optional)
call-send = Call
call-sending = Calling…
call-waiting = Your call is waiting for the host.
announcement-message = From the host
announcement-hint = A hint from the host
announcement-alarm = Time check
announcement-done = Got it
clock-time-left = Time left
clock-pause = Pause the clock
clock-resume = Start the clock again
clock-not-started = The clock starts with your first move.

## Who is in a match, and its links

people-title = In this match
people-invite = Invite
people-count = { $count } here
people-you = you
people-here = here
people-away = away
people-watching = { $count } watching
people-cannot-invite = Only the player who started the match can invite others.
link-play = Link to play
link-play-note = Whoever opens it gets a seat of their own in this game.
link-play-copy = Copy the link to play
link-watch = Link to watch
link-watch-note = Whoever opens it sees every move, and can make none.
link-watch-copy = Copy the link to watch
link-resume = Link to your own seat
link-resume-note = Open it on another device, or keep it in case this browser forgets. Whoever has it can play as you.
link-resume-copy = Copy the link to your own seat
link-copy = Copy
link-copied = Copied.
link-selected = The link is selected: copy it from there.
link-qr-code = QR code
link-qr-code-of = QR code: { $link }
link-only-local = These links work only on this computer, since their address is { $host }. For other devices, start the server with { $flag }, and open this page at the address that it prints.

## A story's page. $thing is a name as the story writes it, $verb is what players call a verb, and $id is that verb's id.

story-blurb = Look about, pick things up, and find the way through. Alone, or with friends in the same rooms.
story-room = The room
story-lists = What you can do
story-exits = Go
story-here = Here
story-held = Held
story-list-more = Show { $count } more
story-list-fewer = Show fewer
story-no-exits = No way out that you can see.
story-no-things = Nothing of note.
story-too-dark = It is too dark to see.
story-nothing-held = Nothing yet.
story-exit-shut = { $exit } (shut)
# After the name of a thing that is open, whatever its gender.
story-thing-open = open
story-won = The end. You have won.
story-lost = The end. You have lost.
story-play-again = Play again
story-continue = Continue
story-cancel = Cancel
story-waiting = Waiting for the server…
story-verbs = Verbs
story-verb-on-thing = { CAPITAL($verb) }: { $thing }
story-pair-verb = { $id ->
        [use] Use on…
       *[other] { CAPITAL($verb) }…
    }
story-pair-question = { $id ->
        [use] Use { $thing } on what?
        [give] Give { $thing } to whom?
        [show] Show { $thing } to whom?
       *[other] { CAPITAL($verb) }: { $thing }. Choose the other thing.
    }
story-action-with-code = { $action }: { $code }
story-mute = Mute the sound
story-play-sound = Play the sound: { $caption }
close-up-use-on-it = Use on it
close-up-offer = Show or give
close-up-put-in = Put in it
close-up-put-on = Put on it
close-up-place = Choose a thing, then its place
close-up-place-where = Where does it go?
close-up-in-it = In it
close-up-on-it = On it
close-up-back = Back to: { $thing }
close-up-out-of-reach = This is out of reach now.
close-up-topics = Ask about
close-up-other-topic = Ask about something else
close-up-ask = Ask
# The page types this for the player, so it must be a command that words.toml reads.
close-up-typed-question = ask { $thing } about { $topic }
lock-enter-code = Enter a code…
lock-code = Code
lock-type-code = Type the code
lock-submit = Enter
lock-erase = Delete
lock-minus = Minus
lock-decimal-mark = Decimal point
lock-type-instead = Type it instead
lock-use-instead = Use the lock instead
lock-pressed = Pressed so far
lock-press-in-order = Press the buttons in order.
lock-press-any-order = Press the buttons, in any order.
lock-dial-name = Dial { $number }
lock-dial-forward = Turn dial { $number } forward
lock-dial-back = Turn dial { $number } back
lock-countdown = Try again in { $seconds } s.
lock-tried = Already tried
notebook-title = Notebook
notebook-empty = Every picture, document and sound that you examine is kept here, to go back to at any time.
notebook-all-notes = All notes
notebook-earlier = As it was earlier
notebook-pin = Keep beside the lock
notebook-pinned = Kept beside the lock
zoom-title = Zoom
zoom-room = Zoom in on the room
zoom-picture = Zoom in on the picture
zoom-document = Zoom in on the document
zoom-in = Zoom in
zoom-out = Zoom out
hints-title = Hint
hints-question = What would you like a hint about?
hints-next = Tell me more
hints-other-topic = Choose another topic

## The projector of a contest, and the host's quick answer to a call for help

projector-go-to = Go to
projector-type-code = and type the code
projector-time-left = Time left
projector-waiting = Waiting to start
projector-paused = Paused
projector-time-up = Time is up
projector-ended = The contest has ended
projector-leaderboard = Leaderboard
projector-teams = { $count ->
        [one] { $count } team
       *[other] { $count } teams
    }
projector-no-teams = No team has joined yet.
projector-playing = Playing
projector-finished = Finished
projector-away = The server cannot be reached. Reconnecting…
projector-gone = This link opens no contest on this server.
host-on-my-way = I am on my way.

## An exported game, which has no server.

export-loading = Loading the game…
export-not-loaded = The game could not be loaded. Check the connection, and that this browser is up to date.
export-needs-host = This page needs a web host, and does not work from a folder. To play from a file, export the game as one .html file.
export-licences = Licences
saves-title = Save
saves-kept = Each move is saved in this browser as you make it. To keep a copy, to go on elsewhere or to report a bug, download the save.
saves-not-kept = This browser cannot save the game. Download your save before you leave.
saves-download = Download the save
saves-load = Load a save
saves-too-large = That file is too large to be a save.
saves-damaged = That file does not load as a save: { $cause }.
saves-other-game = That is a save of another game, “{ $title }”.
saves-not-one-player = That save is a team's in a contest, or has no player, so it cannot be played here.
saves-gone = This browser no longer has that save.
saves-forget-warning = The save is deleted from this browser. That cannot be undone.
