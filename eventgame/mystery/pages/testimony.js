// The people and what they say. Choosing one takes up their token and lights what their sentence names.

import { button, fill, h, keepingFocus } from "../dom.js";
import { entry } from "./cast.js";

const VERDICTS = { honest: "True", liar: "Lie" };

/** Replace only the children that differ, so that a teammate's move spoils neither a tap nor a selection. */
function refill(container, children) {
  keepingFocus(container, () => {
    if (!container.hasChildNodes()) fill(container, children);
    for (const [index, old] of [...container.children].entries()) {
      if (!old.isEqualNode(children[index])) old.replaceWith(children[index]);
    }
  });
}

export class Testimony {
  element = h("ul.testimony", { "aria-label": "Testimony" });
  /** The tokens alone, for a screen too small to show every sentence at once. */
  lineup = h("div.lineup", { role: "group", "aria-label": "People" });
  #cast;
  #onChoose;
  #onJudge;

  /** `onChoose` is given a person, or the number of a clue about the whole board. `onJudge` is null for a watcher. */
  constructor(cast, onChoose, onJudge) {
    this.#cast = cast;
    this.#onChoose = onChoose;
    this.#onJudge = onJudge;
  }

  /** The view has `marks.pending`, and `accused`: whoever's accusation is still unanswered. */
  draw(view, { chosen, reading, cued }, light) {
    const clues = view.board_clues.map((clue, number) => this.#clue(clue, number, reading, light));
    const items = this.#cast.people.map((person) => this.#item(view, person, chosen, light));
    items[this.#cast.get(cued)?.number]?.classList.add("cued");
    refill(this.element, [...clues, ...items]);
    const tokens = this.#cast.people.map(({ id }) => {
      const properties = { "aria-label": this.#cast.name(id), "aria-pressed": id === chosen, "data-key": id };
      const choose = () => {
        this.#onChoose(id);
        this.row(id).scrollIntoView({ block: "nearest" });
      };
      return button(entry(view.marks.placed, id) ? ".placed" : "", this.#cast.token(id), choose, properties);
    });
    refill(this.lineup, tokens);
  }

  row(id) {
    return [...this.element.querySelectorAll("[data-person]")].find((each) => each.dataset.person === id).parentElement;
  }

  #clue({ text }, number, reading, light) {
    const words = h("span.words", {}, h("span", {}, h("span.label", {}, "Fact"), " ", text));
    const properties = { "aria-pressed": number === reading, "data-key": `clue ${number}` };
    const item = h(
      "li",
      {},
      button(".witness", words, () => this.#onChoose(number), properties),
    );
    item.classList.toggle("named", number === reading);
    item.classList.toggle("cited", light.citedClues.includes(number));
    return item;
  }

  #item(view, { id, victim }, chosen, light) {
    const said = view.testimony.find((sentence) => sentence.person === id);
    const fact = view.facts.find((sentence) => sentence.person === id);
    const isLying = view.ending ? view.ending.liar === id : entry(view.marks.verdicts, id) === "liar";
    const words = [
      said?.text && h(isLying ? "q.lie" : "q", {}, said.text),
      !said?.text &&
        h("span.silent", {}, victim ? `Was in a room with ${view.words.culprit}, and nobody else.` : "Says nothing."),
      victim && view.words.counting && h("span.silent", {}, view.words.counting),
      fact && h("span", {}, h("span.label", {}, "Fact"), " ", fact.text),
    ];
    const heading = h("span.who", {}, h("strong", {}, this.#cast.name(id)), this.#tags(view, id, victim, light));
    const content = [this.#cast.portrait(id), h("span.words", {}, heading, words)];
    const properties = { "aria-pressed": id === chosen, "data-key": `person ${id}`, "data-person": id };
    const item = h(
      "li",
      {},
      button(".witness", content, () => this.#onChoose(id), properties),
    );
    if (view.accomplice && said?.text && !view.ending) item.append(this.#verdicts(view, id));
    item.classList.toggle("chosen", id === chosen);
    item.classList.toggle("named", id !== chosen && light.people.includes(id));
    item.classList.toggle("cited", light.cited.includes(id));
    return item;
  }

  #tags({ marks, ending, accused, words, wrong_accusations: wronged }, id, victim, light) {
    const square = entry(ending?.placement ?? marks.placed, id);
    const tag = (sort, text) => [" ", h(`small${sort}`, {}, text)];
    return [
      victim && this.#cast.get(id).name !== words.victim && tag("", words.victim),
      square && tag(!ending && marks.conflicts.includes(id) ? ".trouble" : ".placed", square),
      ending?.murderer === id && tag(".trouble", words.culprit),
      ending?.liar === id && tag(".trouble", "the accomplice"),
      wronged.includes(id) && tag("", "wrongly accused"),
      accused === id && !ending && !wronged.includes(id) && tag("", "accused, waiting for the answer"),
      light.cited.includes(id) && tag(".in-hint", "see the hint"),
    ];
  }

  #verdicts(view, person) {
    const choices = Object.entries(VERDICTS).map(([verdict, label]) => {
      const isOn = entry(view.marks.verdicts, person) === verdict;
      const properties = { "aria-pressed": isOn, "data-key": `${verdict} ${person}`, disabled: !this.#onJudge };
      const isPending = view.marks.pending.some((mark) => mark.person === person && mark.sort === verdict);
      const classes = isPending ? `.${verdict}.pending` : `.${verdict}`;
      return button(classes, label, () => this.#onJudge(person, verdict), properties);
    });
    return h("div.verdicts", { role: "group", "aria-label": `What ${this.#cast.get(person).name} says is` }, choices);
  }
}
