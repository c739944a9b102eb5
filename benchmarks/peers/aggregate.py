"""The smallest `eventsourcing` application that is like a story: one event, two fields of state."""

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event


class Walk(Aggregate):
    def __init__(self) -> None:
        self.room, self.steps = "", 0

    @event("Went")
    def go(self, room: str) -> None:
        self.room = room
        self.steps += 1


class Rooms(Application):
    pass
