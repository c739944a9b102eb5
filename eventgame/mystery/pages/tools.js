// What a tap means. A tool that meets its own mark takes it off again.
//
// Each `command(seen, hand, squares)` is given the marks that the player saw on those squares. It makes one command,
// so that one undo takes back a whole stroke, and the command is harmless if a teammate has just done the same.
// `hand` has the `person` in hand, the `owners` for whom the tool Only keeps squares, and all the `people`.

/** Null if there is nothing to take off. */
export function unmark(marks) {
  const named = ({ sort, person, square }) => ({ sort, person, ...(square && { squares: [square] }) });
  return marks.length > 0 ? { type: "unmark", marks: marks.map(named) } : null;
}

/** Taking off, if the stroke began on a mark of this sort and person. Otherwise null. */
function takingOff(seen, sort, person, [first]) {
  const alike = seen.filter((mark) => mark.sort === sort && mark.person === person);
  return alike.some((mark) => mark.square === first) ? unmark(alike) : null;
}

/** A person or a cross covers the notes beneath, which a second erasing removes. */
function uppermost(seen) {
  const covers = (mark) => mark.sort === "place" || !mark.person;
  return seen.filter((mark) => covers(mark) || !seen.some((other) => other.square === mark.square && covers(other)));
}

/** Keep squares for some people. A stroke that begins on a square that is kept for them opens the squares again. */
function reserving(seen, { owners, people }, squares) {
  const barred = seen.filter((mark) => mark.sort === "cross" && mark.person);
  const isBarred = (id) => barred.some((mark) => mark.person === id && mark.square === squares[0]);
  const isKept = people.every((id) => owners.includes(id) !== isBarred(id));
  const others = barred.filter((mark) => !owners.includes(mark.person));
  return (isKept && unmark(others)) || { type: "cross", squares, sparing: owners };
}

// `meaning(name)` is what the mark says. `lifts(standing, hand)` is whether it would take that person off their square.
export const TOOLS = {
  place: {
    label: "Place",
    icon: "place",
    isPersonal: true,
    meaning: (name) => `${name} was here`,
    advice: (name) => `Tap the square where ${name} was.`,
    command: (seen, { person }, squares) =>
      takingOff(seen, "place", person, squares) ?? { type: "place", person, square: squares[0] },
  },
  pencil: {
    label: "Pencil",
    icon: "pencil",
    isPersonal: true,
    meaning: (name) => `${name} was on one of these squares, and on no other`,
    advice: (name) => `Tap or drag over every square where ${name} may have been. The rest count as ruled out.`,
    colourTaught: "Gold shows what the sentence names.",
    command: (seen, { person }, squares) =>
      takingOff(seen, "pencil", person, squares) ?? { type: "pencil", person, squares },
  },
  ruleOut: {
    label: "Rule out",
    icon: "rule-out",
    isPersonal: true,
    meaning: (name) => `${name} was not here`,
    advice: (name) => `Tap or drag over squares where ${name} was not. Somebody else may have been.`,
    colourTaught: "Red stripes show what the sentence denies.",
    lifts: (standing, { person }) => standing === person,
    command: (seen, { person }, squares) =>
      takingOff(seen, "cross", person, squares) ?? { type: "cross", person, squares },
  },
  only: {
    label: "Only",
    icon: "lock",
    isPersonal: true,
    meaning: (name) => `nobody but ${name} can be here`,
    advice: (name) => `Drag over squares, or tap the name of a row or column, where nobody but ${name} can be.`,
    lifts: (standing, { owners }) => !owners.includes(standing),
    command: reserving,
  },
  cross: {
    label: "Cross",
    icon: "close",
    meaning: () => "nobody at all was here",
    advice: () => "Tap or drag over squares where nobody at all was.",
    lifts: () => true,
    command: (seen, _, squares) => takingOff(seen, "cross", "", squares) ?? { type: "cross", squares },
  },
  erase: {
    label: "Erase",
    icon: "erase",
    meaning: () => "rub out the marks on a square",
    advice: () => "Tap or drag over the marks to rub out.",
    command: (seen) => unmark(uppermost(seen)),
  },
};
