// The buttons of a close-up: a thing's verbs, what is in it, its topics, and what the team holds to use on it.

import { button, h, keepingFocus } from "../dom.js";
import { say } from "../labels.js";
import { chipGroup, fillIfChanged, thingLabel } from "./parts.js";
import { commandFor, sendVerb } from "./things.js";
import { pairVerbLabel, verbLabel, verbOnThing } from "./verbs.js";

function verbsOf(thing) {
  // The lock is the way to open what takes a code.
  return thing.verbs.filter((verb) => verb !== "examine" && !(verb === "open" && thing.locked && thing.keypad));
}

/** What to call the list of held things, for a thing that plainly takes one. For any other the list is folded away. */
function toolsTitle({ holder, topics, locked, keypad }) {
  if (holder) return say(holder === "on" ? "close-up-put-on" : "close-up-put-in");
  if (topics) return say("close-up-offer");
  return locked && !keypad ? say("close-up-use-on-it") : null;
}

export class ThingActions {
  #page;
  #closeUp;
  #view;
  #thing; // as it was when last in reach
  #isInReach;
  #placingId = null; // the held thing that will go in whichever of this thing's holders is tapped
  #isUnfolded = false;
  #verbs = h("div.chips", { role: "group", "aria-label": say("story-verbs") });
  #placing = h("div");
  #contents = h("div");
  #topics = h("div");
  #question = this.#questionForm();
  #tools = h("div");

  elements = [this.#verbs, this.#placing, this.#contents, this.#topics, this.#question, this.#tools];

  /** `page` is as for a close-up. `closeUp` has `close()`, and `act(send)`, which makes a move and shows its answer. */
  constructor(page, closeUp) {
    this.#page = page;
    this.#closeUp = closeUp;
  }

  get hasContents() {
    return this.#contents.hasChildNodes();
  }

  draw(view, lastSeen, isInReach) {
    [this.#view, this.#thing, this.#isInReach] = [view, lastSeen, isInReach];
    const { inventory, things } = view;
    const thing = isInReach ? lastSeen : null;
    const inside = thing ? [...things, ...inventory].filter((each) => each.in === thing.id) : [];
    // A pigeonhole with no sprite of its own shows that of the letter in it.
    const rows = inside.map((each) => ({ sprite: things.find((inner) => inner.in === each.id)?.sprite, ...each }));
    const held = thing ? inventory.filter((each) => each.id !== thing.id && each.verbs.length) : [];
    const placeable = inside.some((each) => each.holder) ? held : [];
    const placing = placeable.find(({ id }) => id === this.#placingId);
    fillIfChanged(this.#verbs, thing, () => thing && this.#verbChips(thing));
    fillIfChanged(this.#placing, [placeable, placing], () => this.#placingChips(placeable, placing));
    fillIfChanged(this.#contents, [rows, placing], () => rows.length > 0 && this.#contentRows(thing, rows, placing));
    fillIfChanged(this.#topics, thing?.topics, () => thing?.topics && this.#topicChips(thing));
    fillIfChanged(
      this.#tools,
      [held, thing && toolsTitle(thing)],
      () => held.length > 0 && this.#toolChips(thing, held),
    );
    this.#question.hidden = !lastSeen.topics;
  }

  /** A button that makes a move. `send()` sends it. */
  #move(selector, key, content, send, properties = {}) {
    return button(`.chip${selector}`, content, () => this.#closeUp.act(send), { "data-key": key, ...properties });
  }

  #verbChips(thing) {
    const { table, choosePair } = this.#page;
    const alone = (verb) => this.#move(".verb", `verb ${verb}`, verbLabel(verb), () => sendVerb(table, verb, thing));
    const paired = (verb) => {
      const choose = () => {
        this.#closeUp.close();
        choosePair({ verb, thing });
      };
      return button(".chip.verb", pairVerbLabel(verb), choose, { "data-key": `pair ${verb}` });
    };
    return [verbsOf(thing).map(alone), thing.pair_verbs?.map(paired)];
  }

  #placingChips(held, placing) {
    const chip = (tool) => {
      const choose = () => {
        this.#placingId = tool === placing ? null : tool.id;
        keepingFocus(this.#placing, () => this.draw(this.#view, this.#thing, this.#isInReach));
        this.#contents.scrollIntoView({ block: "nearest" });
      };
      const properties = { "aria-pressed": tool === placing, "data-key": `place ${tool.id}` };
      return button(".chip.tool", thingLabel(tool), choose, properties);
    };
    return chipGroup(say("close-up-place"), held.map(chip));
  }

  #contentRows(thing, inside, placing) {
    const { table, lookAt } = this.#page;
    const row = (each) => {
      const key = `in ${each.id}`;
      const put = () => {
        this.#placingId = null;
        return table.send(commandFor("use", placing, each));
      };
      const main =
        placing && each.holder
          ? this.#move(".inner.target", key, thingLabel(each), put)
          : button(".chip.inner", thingLabel(each), () => lookAt(each.id, thing), { "data-key": key });
      const verbs = verbsOf(each).map((verb) =>
        this.#move(".verb", `${verb} ${each.id}`, verbLabel(verb), () => sendVerb(table, verb, each), {
          "aria-label": verbOnThing(verb, each),
        }),
      );
      return h("div.content-row", {}, main, verbs);
    };
    const longestWord = Math.max(...inside.flatMap(({ name }) => name.split(" ")).map((word) => word.length));
    const title = placing ? "close-up-place-where" : thing.holder === "on" ? "close-up-on-it" : "close-up-in-it";
    return h("div", { "--letters": longestWord }, chipGroup(say(title), inside.map(row)));
  }

  #topicChips({ id: thing, topics }) {
    const ask = (topic) => () => this.#page.table.send({ type: "ask", thing, topic });
    return chipGroup(
      say("close-up-topics"),
      topics.map(({ id, name }) => this.#move(".topic", `topic ${id}`, name, ask(id))),
    );
  }

  #questionForm() {
    const words = { "aria-label": say("close-up-other-topic"), placeholder: say("close-up-other-topic") };
    const input = h("input", { ...words, autocomplete: "off", autocapitalize: "none", maxlength: 100 });
    const onsubmit = (event) => {
      event.preventDefault();
      const topic = input.value.trim();
      if (!topic) return;
      this.#closeUp.act(() => {
        input.value = "";
        const thing = this.#view.verb_names ? this.#thing.name : this.#thing.id;
        return this.#page.table.type(say("close-up-typed-question", { thing, topic }), { label: topic });
      });
    };
    return h("form.other-topic", { onsubmit }, input, h("button", {}, say("close-up-ask")));
  }

  #toolChips(thing, held) {
    const chip = (verb, tool) => {
      const content = thingLabel(verb === "use" ? tool : { ...tool, name: verbOnThing(verb, tool) });
      const send = () => this.#page.table.send(commandFor(verb, tool, thing));
      return this.#move(".tool", `tool ${verb} ${tool.id}`, content, send);
    };
    const chips = held.flatMap((tool) =>
      [...new Set(["use", ...(tool.pair_verbs ?? [])])].map((verb) => chip(verb, tool)),
    );
    if (toolsTitle(thing)) return chipGroup(toolsTitle(thing), chips);
    const ontoggle = ({ target }) => {
      if (target.open && !this.#isUnfolded) target.scrollIntoView({ block: "nearest" });
      this.#isUnfolded = target.open;
    };
    const summary = h("summary.label", { "data-key": "tools" }, say("close-up-use-on-it"));
    return h("details.folded-tools", { open: this.#isUnfolded, ontoggle }, summary, h("div.chips", {}, chips));
  }
}
