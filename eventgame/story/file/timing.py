"""Reads a story's countdown: `minutes`, `[[alarms]]` and `out_of_time`."""

from eventgame.story.file import keys
from eventgame.story.file.limits import MAX_COUNTDOWN_SECONDS
from eventgame.story.file.media import Gallery
from eventgame.story.file.tables import Table
from eventgame.story.rules.conditions import NEVER
from eventgame.story.rules.media import NO_MEDIA
from eventgame.story.rules.model import OUT_OF_TIME, Alarm, Ending, Timing


def read_timing(top: Table, gallery: Gallery) -> Timing:
    """A story without `minutes` may still have the rest, for a contest whose host sets a time."""
    milliseconds, alarms = _milliseconds(top), dict[int, Alarm]()
    for table in top.tables("alarms", keys.ALARM):
        left = table.number("left", 1, 1, MAX_COUNTDOWN_SECONDS)
        if left in alarms and table.data.get("left") == left:
            table.complain("left", f"two alarms ring with {left} seconds left. Make them one.")
        elif milliseconds is not None and 1000 * left >= milliseconds:
            table.complain("left", f"is in seconds, and the whole game has {milliseconds / 1000:g}, so it cannot ring.")
        if not any(key in table for key in ("text", *keys.MEDIA)):
            table.validator.complain(table.where, 'an alarm needs a "text", a "sound" or an "image".')
        alarms[left] = Alarm(table.text("text"), gallery.media(table))
    text = top.optional_text("out_of_time")
    ending = None if text is None else Ending(OUT_OF_TIME, NEVER, False, text, NO_MEDIA, top.at("out_of_time"))
    return Timing(milliseconds, alarms, ending)


def _milliseconds(top: Table) -> int | None:
    if (minutes := top.data.get("minutes")) is None:
        return None
    if type(minutes) in (int, float) and 0 < minutes * 60 <= MAX_COUNTDOWN_SECONDS:
        return max(1, round(float(minutes) * 60_000))
    top.complain("minutes", f"must be a number above 0 and at most {MAX_COUNTDOWN_SECONDS // 60:,}, with no quotes.")
    return None
