// What a tap means. A tool that meets its own mark takes it off again.
//
// Each `command(seen, person, squares)` is given the marks that the player saw on those squares. It makes one command,
// so that one undo takes back a whole stroke, and the command is harmless if a teammate has just done the same.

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

export const TOOLS = {
  place: {
    label: "Place",
    icon: "place",
    advice: (name) => `Tap the square where ${name} stood.`,
    command: (seen, person, squares) =>
      takingOff(seen, "place", person, squares) ?? { type: "place", person, square: squares[0] },
  },
  pencil: {
    label: "Pencil",
    icon: "pencil",
    advice: (name) => `Tap or drag over the squares where ${name} may have been.`,
    command: (seen, person, squares) =>
      takingOff(seen, "pencil", person, squares) ?? { type: "pencil", person, squares },
  },
  ruleOut: {
    label: "Rule out",
    icon: "rule-out",
    advice: (name) => `Tap or drag over the squares where ${name} was not.`,
    command: (seen, person, squares) => takingOff(seen, "cross", person, squares) ?? { type: "cross", person, squares },
  },
  cross: {
    label: "Cross",
    icon: "close",
    advice: () => "Tap or drag over the squares where nobody was.",
    command: (seen, _, squares) => takingOff(seen, "cross", "", squares) ?? { type: "cross", squares },
  },
  erase: {
    label: "Erase",
    icon: "erase",
    advice: () => "Tap or drag over the marks to rub out.",
    command: (seen) => unmark(uppermost(seen)),
  },
};
