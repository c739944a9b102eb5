### What the engine says in a story. docs/languages.md says how to translate this file.
###
### $thing, $holder and $target are names with their articles. Each comes with $thing-gender (masculine, feminine or
### unknown) and $thing-number (singular, plural or unknown). Lists have commas between their entries, unless AND() or
### OR() joins them. Where a sentence tells the player what to type, it must use words that are in words.toml.

## Names

# For a name that has no article of its own and no capital letter.
name-with-article = the { $name }
# In place of the name of a thing that the player cannot see.
name-unknown = that
name-default-player = Player { $number }
name-other-hints = Something else

## The names of exits and buttons whose ids are these

direction-north = north
direction-south = south
direction-east = east
direction-west = west
direction-northeast = northeast
direction-northwest = northwest
direction-southeast = southeast
direction-southwest = southwest
direction-up = up
direction-down = down
direction-in = in
direction-out = out
direction-left = left
direction-right = right

## The built-in verbs, as on a button. A player must be able to type each.

verb-look = look
verb-inventory = inventory
verb-hint = hint
verb-help = help
verb-again = again
verb-go = go
verb-examine = examine
verb-take = take
verb-open = open
verb-close = close
verb-use = use
verb-enter = enter
verb-wait = wait
verb-ask = ask

## The match

player-joined = { $name } joins the game.
edition-changed = The game has been updated to revision { $revision }. Your progress is kept.
player-left = { $name } has left the team.
host-called = The host has been called.
contest-ended = The host has ended the contest.
time-paused = The clock has stopped.
time-resumed = The clock is running again.
time-added = The host has given you more time.
time-up = Time is up.
time-overtime = Time is up, but you may play on.
time-penalty = That cost you { $seconds ->
        [one] { $seconds } second
       *[other] { $seconds } seconds
    }.
ending-won = The end. You have won.
ending-lost = The end. You have lost.

## Descriptions. $place is "in", "on" (for a surface) or "with".

room-dark = It is too dark to see.
room-things = You can see: { $things }.
room-exits = Exits: { $exits }.
exit-shut = { $exit } (shut)
entry-open = { $name } (open)
entry-inside = { $name } ({ $place ->
        [in] in { $holder }
        [on] on { $holder }
       *[with] with { $holder }
    })
entry-open-inside = { $name } (open, { $place ->
        [in] in { $holder }
        [on] on { $holder }
       *[with] with { $holder }
    })
contents = { $place ->
        [in] In { $holder }: { $things }.
        [on] On { $holder }: { $things }.
       *[with] With { $holder }: { $things }.
    }
carrying = You are carrying: { $things }.
carrying-nothing = You are carrying nothing.
nothing-special = You see nothing special about { $thing }.
nothing-special-in-scenery = You see nothing special.
topics = You could ask about: { $topics }.
lock-buttons = Buttons: { $choices }.
lock-dial = Dial { $number }: { $choices }.
lock-dials-alike = Dials: { $count }, each with { $choices }.

## What comes of a command

done = Done.
taken = You take { $thing }.
opened = You open { $thing }.
closed = You close { $thing }.
unlocked = You unlock { $thing }.
put = { $place ->
        [on] You put { $thing } on { $holder }.
       *[in] You put { $thing } in { $holder }.
    }
waited = Time passes.
gained = You now have: { $things }.
found = You can now see: { $things }.
found-inside = Inside: { $things }.
lock-cooling = After so many wrong codes, { $thing } will take no other for { $seconds ->
        [one] { $seconds } second
       *[other] { $seconds } seconds
    }.
left-undone = Left undone: { $commands }.
left-undone-rest = The rest of the line was left undone.

## Hints

hint = Hint: { $text }
hint-stage = Hint { $stage } of { $stages }: { $text }
hint-on-topic = Hint ({ $topic }): { $text }
hint-stage-on-topic = Hint { $stage } of { $stages } ({ $topic }): { $text }
hint-unknown = A hint is given.
hint-which = Which would you like a hint on? Type "hint" and one of these, or its number:
hint-not-on-that = There is no hint on that just now. Type "hint" and one of these, or its number:

## Refusals. $thing is the first thing that the command names, and $target the last.

refused-finished = The story is over.
refused-not-understood = That is not a command I know. Try a verb and a thing, or type "help".
refused-ambiguous = Which do you mean?
refused-not-here = You see no such thing here.
refused-in-the-dark = It is too dark to find anything here.
refused-same-thing = That takes two different things.
refused-not-held = You would have to take { $thing } first.
refused-rule = You can't do that.
refused-no-exit = You can't go that way.
refused-exit-shut = That way is shut.
refused-fixed = You can't take { $thing }.
refused-already-held = You already have { $thing }.
refused-not-openable = You can't open { $thing }.
refused-already-open = That is already open.
refused-locked = You find { $thing } locked.
refused-no-keypad = There is nowhere to enter a code on { $target }.
refused-wrong-key = That does not open { $target }.
refused-wrong-code = That code does not open { $target }.
refused-not-ready = That does not open { $target }.
refused-nothing-happens = Nothing happens.
refused-second-guess = Try one code at a time.
# Follows lock-cooling.
refused-cooling = That one was not tried.
refused-not-a-number = That takes a number. Give it in digits, with nothing else.
refused-no-topic = You learn nothing about that from { $thing }.
refused-full = There is no room for { $thing } there.
refused-closed = You would have to open { $target } first.
refused-already-closed = That is already closed.
refused-not-closable = You can't close { $thing }.
refused-no-hint = There is no hint for this moment.
refused-invariant = This is a fault of the story, not yours: the command would break its invariant "{ $invariant }".

## Advice that may follow a refusal. $name is a name as the story writes it.

advice-code = To try a code, type "enter CODE on { $name }".
advice-use = Try using { $thing } on something.
advice-verb-alone = Try "{ $verb }" on its own.
advice-take = You could take { OR($things) }.
advice-meant-thing = Did you mean { $thing }?

## Text that was not understood

unclear-misspelt = That is not a word I know. Did you mean "{ $word }"?
unclear-no-keypad = There is nothing here to enter a code on.
unclear-no-code = Say which code, and where: "enter CODE on THING".
unclear-already-there = You are already there.
unclear-not-there = That is next door. Go there first.
unclear-moved-on = The team has already left that room, so you go no further.
unclear-extra-words = Some of those words were not understood, so nothing was done.
unclear-some-words = I understood "{ $understood }", but not "{ $words }", so nothing was done.
unclear-all-words = I did not understand "{ $words }", so nothing was done.
unclear-words-round-code = Nothing was tried, since some of those words may not be the code. Give it alone, or in quotes.
unclear-scenery = You find nothing there that would help just now.
unclear-question = I cannot answer that. Try examining something, or type "hint".
unclear-nothing-to-repeat = There is nothing to repeat yet.
unclear-nothing-to-take = There is nothing here to take.
unclear-one-at-a-time = One thing at a time, please.

## Replies to the [unused_verbs] of words.toml, in a story that has no rule for them

unused-drop = There is no need to put anything down. You can carry all that you find.
unused-close = There is no need to close anything.
unused-push = That gets you nowhere. Try examining things, or using one on another.
unused-push-at-keypad = That gets you nowhere. To try a code, type "enter CODE on THING".
unused-break = Force is not the answer here.
unused-talk = Nobody answers.
unused-listen = You notice nothing more that way.
unused-eat = This is not the time.
unused-wear = There is no need to put anything on, or to take it off.
unused-leave = You are not in that.
unused-save = Every move is saved as you make it.
unused-undo = What is done is done. To begin again, start a new game.
unused-quit = You can leave whenever you like: every move is saved as you make it.

## Questions

which-way = Which way?
which-way-of = Which way: { OR($exits) }?
which-thing = Which do you mean: { OR($things) }?
which-code = What code?
which-topic = What do you want to ask about?
which-thing-for-verb = { CAPITAL($verb) } what?
which-thing-for-no-verb = Do what?

## Help

help-commands =
    Type short commands, such as:
      look (l), inventory (i), wait (z), again (g)
      go north (n), go to ROOM
      examine THING (x), take THING, open THING
      use THING, use THING on THING
      enter CODE on THING
    You can give several at once: "take all, then go north".
help-putting = To put something away, type "put THING in THING". You can close things too.
help-talking = To talk, type "ask SOMEBODY about SOMETHING".
help-verbs = This story also knows: { $verbs }.
help-hints = Type "hint" for a nudge, and again for more.

## What a player did, as the others read it. $name and $other are names as the story writes them.

action-not-understood = (not understood)
action-go = go { $exit }
action-go-somewhere = go somewhere
action-on-thing = { $verb } { $name }
action-on-two-things = { $verb } { $name } on { $other }
action-on-something = { $verb } something
action-code = enter a code on { $name }
action-code-somewhere = enter a code on something
action-ask = ask { $name } about { $topic }
action-ask-anything = ask { $name } about something
action-ask-anybody = ask about something
action-hint-on = hint { $topic }
# Between the commands of one line.
action-then = { ", then " }
