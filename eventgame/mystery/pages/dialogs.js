// The key to the furniture, the rules and the glossary, and the question before clearing.

import { button, capital, h, openDialog, svg } from "../dom.js";
import { furniture } from "./house.js";

export const KEYS =
  "Arrow keys move about the plan, and Enter uses the tool. A person’s letter places them, and with Shift " +
  "pencils them in. X crosses out, and Delete erases. The keys - and | use the tool on the whole row or column. " +
  "Ctrl+Z undoes your last change, and Ctrl+Shift+Z redoes it.";

export function furnitureKey(board) {
  const item = (object) => {
    const picture = svg("svg", { viewBox: "0 0 100 100", "aria-hidden": true }, furniture(object, board));
    return h("li", {}, picture, object.name);
  };
  const group = (title, blocks) => {
    const objects = board.objects.filter((object) => object.blocks === blocks);
    return objects.length > 0 && [h("h2.label", {}, title), h(blocks ? "ul.blocks" : "ul", {}, objects.map(item))];
  };
  return h("div.furniture-key", {}, group("Can be stood on", false), group("In the way", true));
}

export function showRules(view, showHowToPlay) {
  const terms = view.glossary.map(({ term, meaning }) => [h("dt", {}, capital(term)), h("dd", {}, meaning)]);
  openDialog(
    ".manual",
    "Rules and glossary",
    button("", "How to play: tools and colours", showHowToPlay),
    h(
      "ul",
      {},
      view.rules.map((rule) => h("li", {}, rule)),
    ),
    h("h3", {}, "What the witnesses mean"),
    h("dl", {}, terms),
    h("h3", {}, "By keyboard"),
    h("p", {}, KEYS),
  );
}

export function askToClear(clear) {
  const confirm = () => {
    dialog.close();
    clear();
  };
  const dialog = openDialog(
    ".clearing",
    "Clear every mark?",
    h("p", {}, "This takes off your teammates’ marks as well as your own. Undo brings them back."),
    h(
      "div.row",
      {},
      button("", "Keep them", () => dialog.close(), { autofocus: true }),
      button(".danger", "Clear them", confirm),
    ),
  );
}
