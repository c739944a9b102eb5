// The dialog that explains the page: tapping, each tool with its mark, and each colour.

import { h, openDialog } from "../dom.js";
import { note, reservation } from "./notes.js";
import { TOOLS } from "./tools.js";

/** One square, drawn by the plan's own styles. */
const sample = (classes, ...marks) => h("div.sample", { "aria-hidden": true }, h(`div.cell${classes}`, {}, marks));
const entry = (picture, title, text) => h("li", {}, picture, h("p", {}, h("strong", {}, title), " ", text));

export function showHowToPlay(view, cast, chosen) {
  const person = cast.get(chosen);
  const tool = (each, mark, more = "") =>
    entry(sample("", mark), `${each.label}:`, `${each.meaning(person.name)}. ${more}`);
  const letter = (sort) => note(sort, { ...person, number: 0 }, { slots: 2, isChosen: true });
  const clashing = cast.token(chosen);
  clashing.classList.add("clashing");
  openDialog(
    ".manual.how-to-play",
    "How to play",
    h(
      "p",
      {},
      "Tap a person in the list to take up their token. Then choose a tool, and tap a square. Tap again to take the ",
      "mark off. To mark many squares, drag over them, or tap the name of a row or a column at the plan’s edge.",
    ),
    h("h3", {}, "Tools"),
    h(
      "ul",
      {},
      tool(TOOLS.place, cast.token(chosen), "That closes the row and the column to everybody else."),
      tool(TOOLS.pencil, letter("pencilled"), "So pencil all the squares that are possible, and not just a guess."),
      tool(TOOLS.ruleOut, letter("ruled-out"), "Somebody else may have been. A phone shows one person’s at a time."),
      tool(TOOLS.only, [reservation([person]), letter("owner")], "Use it on a line that somebody must be in."),
      tool(TOOLS.cross, h("span.cross")),
      tool(TOOLS.erase, null),
    ),
    view.accomplice && h("p", {}, "True and Lie, beside each sentence, note whom you believe. Hints go by them."),
    h("h3", {}, "Colours and signs"),
    h(
      "ul",
      {},
      entry(sample(".lit"), "Gold:", "the squares that the chosen sentence names. Tap it again to put the light out."),
      entry(sample(".lit.partly"), "A thin gold frame:", "a square that only part of the sentence names."),
      entry(sample(".denied"), "Thin red stripes:", "the squares that it denies."),
      entry(sample(".named"), "A dashed frame:", "the furniture that it speaks of."),
      entry(sample("", h("span.cross.implied")), "A small cross:", "your other marks leave nobody here."),
      entry(sample("", letter("stale")), "A grey letter:", "a pencil mark that your other marks have ruled out."),
      entry(sample("", clashing), "A red “!”:", "two people are in one row or column."),
      entry(sample(".hinted"), "Blue:", "where a hint says to look."),
      entry(sample(".hinted.kept"), "A green frame:", "by the hint, they can still be here."),
      entry(sample(".hinted.lost"), "Wide red stripes:", "by the hint, they cannot."),
    ),
    h("p", {}, "In a hint, “r3c4” is row 3, column 4. A floor’s colour only shows which room it is."),
    view.tier && h("p", {}, "“Learn to play”, on the home page, is a short case that teaches the tools."),
  );
}
