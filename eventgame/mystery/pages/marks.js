// The team's marks as this player has them: the server's, with the player's own unanswered moves laid over them.
//
// A mark here is `{sort, person, square}`, with "" for a part that it lacks.

// Long enough for a finger that is already on its way, and short enough that nobody has read a change and means to
// reverse it.
const REACTION_MS = 1500;

const keyOf = ({ sort, person, square }) => `${sort} ${square} ${person}`;
const keyed = (marks) => new Map(marks.map((mark) => [keyOf(mark), mark]));

function listed({ placed, pencilled, ruled_out: ruledOut, crossed, verdicts }) {
  const each = (sort, map) =>
    Object.entries(map).flatMap(([person, squares]) => [squares].flat().map((square) => ({ sort, person, square })));
  return [
    ...each("place", placed),
    ...each("pencil", pencilled),
    ...each("cross", { ...ruledOut, "": crossed }),
    ...Object.entries(verdicts).map(([person, sort]) => ({ sort, person, square: "" })),
  ];
}

/** Whether a new mark takes the place of an old one, as it will on the server. */
function replaces(mark, old) {
  const isSamePerson = old.person === mark.person;
  if (!mark.square) return !old.square && (isSamePerson || (mark.sort === "liar" && old.sort === "liar"));
  if (mark.sort === "place" && old.sort === "place") return isSamePerson || old.square === mark.square;
  if (old.square !== mark.square) return false;
  if (mark.sort !== "cross") return old.sort === "cross" && (isSamePerson || !old.person);
  return mark.person ? isSamePerson : old.sort === "place";
}

function differences(before, after) {
  return [...new Map([...before, ...after])].filter(([key]) => before.has(key) !== after.has(key));
}

export class TeamMarks {
  #blocked;
  #people;
  #fresh = []; // the marks that the last change made
  #fromServer = null; // the view's `marks`
  #answered = new Map();
  #unanswered = new Set(); // commands, in the order sent
  #unnoticed = new Map(); // what teammates have just changed: by key, `{mark, wasThere, at}`

  constructor({ board, people }) {
    this.#people = people.map(({ id }) => id);
    this.#blocked = new Set(board.squares.filter((square) => square.blocked).map((square) => square.id));
  }

  get isWaiting() {
    return this.#unanswered.size > 0;
  }

  update(marks, isOwnMove) {
    const now = keyed(listed(marks));
    this.#forget(({ at }) => performance.now() - at > REACTION_MS);
    const changed = this.#fromServer ? differences(this.#answered, now) : [];
    if (changed.length > 0) this.#fresh = changed.filter(([key]) => now.has(key)).map(([, mark]) => mark);
    for (const [key, mark] of changed) {
      // A change that is reversed at once leaves nothing to notice.
      if (this.#unnoticed.delete(key) || isOwnMove) continue;
      this.#unnoticed.set(key, { mark, wasThere: this.#answered.has(key), at: performance.now() });
    }
    this.#fromServer = marks;
    this.#answered = now;
  }

  /** Show a command as pending until `answer` settles. Resolves to the answer. */
  async pending(command, answer) {
    this.#unanswered.add(command);
    try {
      return await answer;
    } finally {
      this.#unanswered.delete(command);
    }
  }

  /**
   * Of the marks that `isAimedAt` picks, those that the player saw when they chose to tap: a teammate's change of a
   * moment ago does not count. It does for a second tap.
   */
  seen(isAimedAt) {
    this.#forget(({ at }) => performance.now() - at > REACTION_MS);
    const marks = new Map(this.#answered);
    for (const [key, { mark, wasThere }] of this.#unnoticed) {
      if (wasThere) marks.set(key, mark);
      else marks.delete(key);
    }
    this.#forget(({ mark }) => isAimedAt(mark));
    return this.#withUnanswered([...marks.values()]).filter(isAimedAt);
  }

  /** Stop showing the last change's marks apart from the others. */
  settle() {
    this.#fresh = [];
  }

  /** The view's `marks` as they will be, with `fresh`, and `pending`: those still to be made or taken off. */
  toDraw() {
    if (!this.isWaiting) return { ...this.#fromServer, fresh: this.#fresh, pending: [] };
    const marks = this.#withUnanswered([...this.#answered.values()]);
    const pending = differences(this.#answered, keyed(marks)).map(([, mark]) => mark);
    const having = (sort, id) => marks.filter((mark) => mark.sort === sort && mark.person === id);
    const squares = (some) => some.map((mark) => mark.square);
    const { left, empty } = this.#fromServer;
    const byPerson = (valueOf) => Object.fromEntries(Object.keys(left).map((id) => [id, valueOf(id)]));
    return {
      ...this.#fromServer,
      fresh: [],
      pending,
      placed: Object.fromEntries(marks.filter(({ sort }) => sort === "place").map((one) => [one.person, one.square])),
      pencilled: byPerson((id) => squares(having("pencil", id))),
      ruled_out: byPerson((id) => squares(having("cross", id))),
      crossed: squares(having("cross", "")),
      verdicts: Object.fromEntries(marks.filter(({ square }) => !square).map(({ person, sort }) => [person, sort])),
      // The server works these two out. Until it has, they must not hide or fade a pending mark.
      left: byPerson((id) => [...left[id], ...squares(pending)]),
      empty: empty.filter((square) => !squares(pending).includes(square)),
    };
  }

  #forget(isOver) {
    for (const [key, change] of this.#unnoticed) if (isOver(change)) this.#unnoticed.delete(key);
  }

  #withUnanswered(marks) {
    return [...this.#unanswered].reduce((before, command) => this.#after(before, command), marks);
  }

  #after(marks, command) {
    const named = (sort, { person = "", square = "", squares = [square] }) =>
      squares.filter((each) => !this.#blocked.has(each)).map((each) => ({ sort, person, square: each }));
    if (command.type === "clear") return [];
    if (command.type === "unmark") {
      const gone = keyed(command.marks.flatMap((mark) => named(mark.sort, mark)));
      return marks.filter((mark) => !gone.has(keyOf(mark)));
    }
    const subjects = command.sparing ? this.#people.filter((id) => !command.sparing.includes(id)) : [command.person];
    const added = subjects.flatMap((person) => named(command.verdict ?? command.type, { ...command, person }));
    return [...keyed([...marks.filter((old) => !added.some((mark) => replaces(mark, old))), ...added]).values()];
  }
}
