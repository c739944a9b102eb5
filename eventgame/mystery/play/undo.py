"""Each player's own undo and redo, on marks that a whole team shares.

The changes that stand are kept in one list, oldest first, each with its author. A player's undo reverses their newest
change, except for the marks that a later change has touched and those that would contradict a mark now on the board.
A change with nothing left to reverse is passed over. It stays in the list, since the later one may be undone in turn.

Events do not name their author, so the list is a note that `Game.remember` keeps and `decide` never reads.
`Game.settle` writes what is to be reversed into the command, which is all that a replay needs.
"""

from collections.abc import Iterator

import attrs

from eventgame.mystery.play.marks import Marks

# Several times the marks of a whole expert case.
_MAX_EDITS = 500


@attrs.frozen
class Edit:
    """What one player did, or would do, to the marks."""

    player: int
    added: Marks
    removed: Marks

    @classmethod
    def between(cls, player: int, before: Marks, after: Marks) -> "Edit":
        return cls(player, after - before, before - after)

    def reversed(self) -> "Edit":
        return Edit(self.player, self.removed, self.added)

    def possible_on(self, marks: Marks) -> "Edit":
        """As much of this as can be done without contradicting a mark."""
        return Edit.between(self.player, marks, (marks - self.removed).joined_by(self.added))


@attrs.frozen
class UndoLists:
    done: tuple[Edit, ...] = ()
    undone: tuple[Edit, ...] = ()  # as they would be made again

    def undos(self, marks: Marks) -> Iterator[tuple[int, Edit]]:
        """For each player who can undo: the place in `done` of the change, and the edit that reverses it."""
        players, touched = {edit.player for edit in self.done}, Marks()
        for place in reversed(range(len(self.done))):
            if not players:
                return
            edit = self.done[place]
            if edit.player in players:
                undo = Edit(edit.player, edit.removed - touched, edit.added - touched).possible_on(marks)
                if undo.added or undo.removed:
                    players.remove(edit.player)
                    yield place, undo
            touched |= edit.added | edit.removed

    def redos(self, marks: Marks) -> Iterator[tuple[int, Edit]]:
        """For each player who can redo: the place in `undone` of the change, and the edit that makes it again."""
        found = set()
        for place in reversed(range(len(self.undone))):
            edit = self.undone[place]
            if edit.player not in found:
                redo = edit.possible_on(marks)
                # To lift somebody whose new square has been taken would be no part of what was meant.
                if redo.added if edit.added else redo.removed:
                    found.add(edit.player)
                    yield place, redo

    def after_move(self, edit: Edit) -> "UndoLists":
        """A new move leaves its author nothing to redo."""
        return UndoLists(_with(self.done, edit), tuple(each for each in self.undone if each.player != edit.player))

    def after_undo(self, edit: Edit, before: Marks) -> "UndoLists":
        return UndoLists(_without(self.done, self.undos(before), edit.player), _with(self.undone, edit.reversed()))

    def after_redo(self, edit: Edit, before: Marks) -> "UndoLists":
        return UndoLists(_with(self.done, edit), _without(self.undone, self.redos(before), edit.player))

    def after_team_undo(self, edit: Edit) -> "UndoLists":
        """The team's last change may itself have been an undo, and to reverse that is to make a move."""
        if self.done and (self.done[-1].added, self.done[-1].removed) == (edit.removed, edit.added):
            return UndoLists(self.done[:-1], _with(self.undone, edit.reversed()))
        return self.after_move(edit)


def _with(edits: tuple[Edit, ...], edit: Edit) -> tuple[Edit, ...]:
    return (*edits[1 - _MAX_EDITS :], edit)


def _without(edits: tuple[Edit, ...], offered: Iterator[tuple[int, Edit]], player: int) -> tuple[Edit, ...]:
    place = next((place for place, edit in offered if edit.player == player), len(edits))
    return edits[:place] + edits[place + 1 :]
