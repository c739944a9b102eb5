// The room map and the puzzle chart.

import { button, fill, h } from "../dom.js";
import { Graph } from "./graph.js";

function toggle(selector, label, onChange) {
  const press = () => {
    element.ariaPressed = element.ariaPressed !== "true";
    onChange(element.ariaPressed === "true");
  };
  const element = button(`.toggle${selector}`, label, press, { "aria-pressed": false });
  return element;
}

function chartPart(help, graph, onWiden, ...more) {
  const buttons = [more, toggle("", "Fit", (isFitted) => graph.fit(isFitted)), toggle(".widen", "Widen", onWiden)];
  return h("div.chart", {}, h("div.chart-head", {}, help, h("div.row", {}, buttons)), graph.element);
}

export class Rooms {
  #graph;

  constructor(send, onWiden) {
    this.#graph = new Graph((id) => send({ type: "room", id }));
    const help = h("p.muted", {}, "Press a room to walk there. A dotted way has a condition.");
    this.element = chartPart(help, this.#graph, onWiden);
  }

  draw({ rooms }) {
    const { here, start, unreached, jumps } = rooms;
    this.#graph.draw(rooms, ({ id }) => {
      const isUnreached = unreached.includes(id);
      const byRule = jumps[id] && `by line ${jumps[id].join(", ")}`;
      return {
        classes: [id === here && "here", isUnreached && "optional"],
        note: [id === start && "start", isUnreached ? "out of reach" : byRule].filter(Boolean).join(", "),
        meaning: id === here && "you are here",
      };
    });
    this.#graph.centre(here);
  }
}

export class Puzzles {
  #graph;
  #help = h("p.muted");
  #puzzles = null;
  #hidesOptional = false;

  constructor(send, onWiden) {
    this.#graph = new Graph((id) => send({ type: "milestone", id }));
    const hide = toggle("", "Hide optional", (isHidden) => {
      this.#hidesOptional = isHidden;
      if (this.#puzzles) this.#drawChart();
    });
    this.element = chartPart(this.#help, this.#graph, onWiden, hide);
  }

  /** While an edition is being charted, the chart of the one before stays, and is marked as that. */
  draw({ puzzles }) {
    this.#graph.element.classList.toggle("stale", !puzzles);
    if (!puzzles) return fill(this.#help, this.#puzzles ? "Charting… This chart is out of date." : "Charting…");
    this.#puzzles = puzzles;
    this.#drawChart();
    if (puzzles.stopped) return fill(this.#help, `The puzzles are not drawn: ${puzzles.stopped}.`);
    const help = "Press a step to play up to it. An arrow means “must come first”, and a dashed step is optional.";
    const canBeWon = puzzles.whole.nodes.some(({ wins }) => wins);
    fill(this.#help, help, !canBeWon && h("strong.trouble", {}, " There is no way to win."));
  }

  #drawChart() {
    const { passed = [], whole, needed } = this.#puzzles;
    const chart = (this.#hidesOptional ? needed : whole) ?? { nodes: [], edges: [] };
    this.#graph.draw(chart, ({ id, optional, wins }) => ({
      classes: [passed.includes(id) && "passed", optional && "optional", wins && "wins"],
      meaning: [passed.includes(id) && "done", optional && "optional"].filter(Boolean).join(", "),
    }));
    this.#graph.centre((chart.nodes.findLast(({ id }) => passed.includes(id)) ?? chart.nodes[0])?.id);
  }
}
