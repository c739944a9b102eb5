// The card above the testimony. It holds the solution, or else a hint, or else the first case's guide.

import { button, h, icon, keepingFocus, series } from "../dom.js";
import { instruction } from "./guide.js";
import { shownConclusion } from "./lights.js";

export const LAST_STAGE = 3;

export class NoteCard {
  element = h("section.note-card", { "aria-live": "polite", tabindex: -1 });
  #table;
  #cast;
  #hands;
  #drawn = [];

  /** `hands` has `ask(type)`, `choose(person)` and `dismiss()`. */
  constructor(table, cast, hands) {
    this.#table = table;
    this.#cast = cast;
    this.#hands = hands;
  }

  /** The button that asks for more of the hint, or has it applied. */
  get next() {
    return this.element.querySelector("[data-key=next]");
  }

  /** The newest stage of the hint. */
  get newest() {
    return [...this.element.querySelectorAll(".stage")].at(-1);
  }

  /** `hand` is `{chosen, tool}`. `fallback` takes the focus if the button that had it goes. */
  draw(view, hint, cue, hand, fallback) {
    const parts = view.ending
      ? this.#reveal(view)
      : hint
        ? this.#hint(view, hint, hand.chosen)
        : cue && this.#guide(view.lesson, cue, hand);
    // It is a live region, so whatever is drawn again is read out again.
    const [old, drawn] = [this.#drawn, (parts ?? []).flat().filter(Boolean)];
    this.#drawn = drawn.map((part) => part.cloneNode(true));
    const children = [...this.element.children];
    const redraw = () => {
      for (const child of children.slice(drawn.length)) child.remove();
      for (const [index, part] of drawn.entries()) {
        if (index >= old.length) this.element.append(part);
        else if (!old[index].isEqualNode(part)) children[index].replaceWith(part);
      }
    };
    keepingFocus(this.element, redraw, fallback);
  }

  #hint(view, hint, chosen) {
    const shown = shownConclusion(hint, chosen);
    const isFull = hint.stage === LAST_STAGE;
    const [first, ...later] = hint.stages;
    const [label, type] = isFull ? ["Do it for me", "apply"] : ["Tell me more", "hint"];
    const stage = (...content) => h("div.stage", {}, content);
    return [
      h("header", {}, h("h2.label", {}, `Hint ${hint.stage} of ${LAST_STAGE}`), shown && this.#key(shown)),
      stage(h("p", {}, first), this.#quotes(view, hint)),
      later.map((text) => stage(h("p", {}, text))),
      h(
        "div.row",
        {},
        hint.conclusions.length > 1 && this.#choices(hint.conclusions, shown),
        this.#table.isPlayer && button("", label, () => this.#hands.ask(type), { "data-key": "next" }),
        button(".quiet", "Hide", this.#hands.dismiss, { "data-key": "hide" }),
      ),
    ];
  }

  /** The sentences that the hint says to look at, which on a phone the card itself has pushed out of sight. */
  #quotes({ testimony, facts }, hint) {
    const cited = (sentences, people) => sentences.filter(({ person }) => people.includes(person));
    const quote = (tag) => (said) => h("p.quote", {}, this.#cast.token(said.person), h(tag, {}, said.text));
    return [cited(testimony, hint.sentences).map(quote("q")), cited(facts, hint.facts).map(quote("span"))];
  }

  /** What the two lights on the plan mean. */
  #key({ people, kept, lost, exclusive }) {
    const letters = series(people.map((id) => this.#cast.get(id).letter));
    const [yes, no] = exclusive
      ? [letters ? `only ${letters}` : "somebody", "nobody"]
      : [`${letters || "anybody"} can be`, `not ${letters}`];
    const entry = (sort, squares, text) => squares.length > 0 && h("span", {}, h(`i.swatch.${sort}`), text);
    return h("p.light-key", { "aria-hidden": true }, entry("kept", kept, yes), entry("lost", lost, no));
  }

  #choices(conclusions, shown) {
    const choices = conclusions.map((each) => {
      const [id] = each.people;
      const label = `Light the squares of ${this.#cast.get(id).name}`;
      const properties = { "aria-label": label, "aria-pressed": each === shown, "data-key": `for ${id}` };
      return button("", this.#cast.token(id), () => this.#hands.choose(id), properties);
    });
    return h("div.whose", { role: "group", "aria-label": "Whose squares are lit" }, choices);
  }

  #guide({ step, steps, text }, cue, hand) {
    return [
      h("header", {}, h("h2.label", {}, `Step ${step} of ${steps}`)),
      h("p", {}, text),
      this.#table.isPlayer && h("p.instruction", {}, icon("hand"), instruction(cue, hand, this.#cast)),
    ];
  }

  #reveal({ ending, lesson }) {
    const { canPlayAgain, playAgain } = this.#table;
    return [
      h("h2", {}, this.#cast.token(ending.murderer), "Case closed"),
      h("p", {}, ending.text),
      lesson && h("p", {}, lesson.text),
      h(
        "div.row",
        {},
        canPlayAgain && button(".primary", lesson ? "Play a real case" : "Play again", playAgain),
        h("a.button", { href: "#" }, "Other games"),
      ),
    ];
  }
}
