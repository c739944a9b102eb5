// The key to the furniture, the rules and the glossary, and the accusation.

import { capital, fill, h, openDialog, svg } from "../dom.js";
import { furniture } from "./house.js";

export const KEYS =
  "Arrow keys move about the plan, and Enter uses the tool. A person’s letter places them, and with Shift " +
  "pencils them in. X crosses out, Delete erases, and Ctrl+Z undoes.";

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

export function showRules(view) {
  const terms = view.glossary.map(({ term, meaning }) => [h("dt", {}, capital(term)), h("dd", {}, meaning)]);
  openDialog(
    ".manual",
    "Rules and glossary",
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

export function showAccusation(view, cast, send) {
  const reply = h("p.trouble", { role: "status" });
  const suspects = cast.people.filter((person) => !person.victim);
  const choices = suspects.map(({ id }) => {
    const disabled = view.wrong_accusations.includes(id);
    const input = h("input", { type: "radio", name: "suspect", value: id, required: true, disabled });
    return h("label", {}, input, cast.token(id), cast.name(id));
  });
  const onsubmit = async (event) => {
    event.preventDefault();
    const chosen = form.querySelector(":checked");
    if (!chosen) return;
    Object.assign(chosen, { checked: false, disabled: true });
    const answer = await send({ type: "accuse", person: chosen.value });
    chosen.disabled = answer?.type !== "error";
    if (answer && !answer.view?.ending) fill(reply, answer.text ?? answer.message);
    else dialog.close();
  };
  const question = `Who was alone with ${cast.people.at(-1).name}? Wrong accusations are counted.`;
  const fieldset = h("fieldset", {}, h("legend.muted", {}, question), h("div.suspects", {}, choices));
  const form = h("form", { onsubmit }, fieldset, reply, h("button.primary", {}, "Make the accusation"));
  const dialog = openDialog(".accusation", "Name the murderer", form);
  return dialog;
}
