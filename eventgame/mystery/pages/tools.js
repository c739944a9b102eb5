// What a tap on the plan means. A tool that meets its own mark takes it off again.

import { entry } from "./cast.js";

function rubOut(squares, person) {
  return { type: "erase", squares, person };
}

/** Each `command(marks, person, squares)` makes one command, so that one undo takes back a whole stroke. */
export const TOOLS = {
  place: {
    label: "Place",
    icon: "place",
    advice: (name) => `Tap the square where ${name} stood.`,
    command: (marks, person, [square]) =>
      entry(marks.placed, person) === square ? rubOut([square], person) : { type: "place", person, square },
  },
  pencil: {
    label: "Pencil",
    icon: "pencil",
    advice: (name) => `Tap or drag over the squares where ${name} may have been.`,
    command: (marks, person, squares) =>
      entry(marks.pencilled, person)?.includes(squares[0])
        ? rubOut(squares, person)
        : { type: "pencil", person, squares },
  },
  ruleOut: {
    label: "Rule out",
    icon: "rule-out",
    advice: (name) => `Tap or drag over the squares where ${name} was not.`,
    command: (marks, person, squares) =>
      entry(marks.ruled_out, person)?.includes(squares[0])
        ? rubOut(squares, person)
        : { type: "cross", person, squares },
  },
  cross: {
    label: "Cross",
    icon: "close",
    advice: () => "Tap or drag over the squares where nobody was.",
    command: (marks, _, squares) =>
      marks.crossed.includes(squares[0])
        ? rubOut(squares.filter((square) => marks.crossed.includes(square)))
        : { type: "cross", squares },
  },
  erase: {
    label: "Erase",
    icon: "erase",
    advice: () => "Tap or drag over the marks to rub out.",
    command: (_, __, squares) => rubOut(squares),
  },
};
