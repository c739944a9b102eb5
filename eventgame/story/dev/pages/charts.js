// The room map and the puzzle chart.

import { button, fill, h } from "../dom.js";
import { Graph } from "./graph.js";

function chartPart(help, graph, onWiden) {
  const widen = button(".widen", "Enlarge", onWiden, { "aria-pressed": false });
  return h("div.chart", {}, h("div.chart-head", {}, help, widen), graph.element);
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

  constructor(send, onWiden) {
    this.#graph = new Graph((id) => send({ type: "milestone", id }));
    this.element = chartPart(this.#help, this.#graph, onWiden);
  }

  /** While an edition is being charted, the chart of the one before stays, and is marked as that. */
  draw({ puzzles }) {
    const isDrawn = this.#graph.element.childElementCount > 0;
    this.#graph.element.classList.toggle("stale", !puzzles);
    if (!puzzles) return fill(this.#help, isDrawn ? "Charting… This chart is out of date." : "Charting…");
    const { nodes = [], edges = [], passed, stopped } = puzzles;
    const help = "Press a step to play up to it. An arrow means “must come first”, and a dashed step is optional.";
    const lack = !nodes.some(({ wins }) => wins) && h("strong.trouble", {}, " There is no way to win.");
    fill(this.#help, stopped ? `The puzzles are not drawn: ${stopped}.` : [help, lack]);
    this.#graph.draw({ nodes, edges }, ({ id, optional, wins }) => ({
      classes: [passed.includes(id) && "passed", optional && "optional", wins && "wins"],
      meaning: [passed.includes(id) && "done", optional && "optional"].filter(Boolean).join(", "),
    }));
    this.#graph.centre(passed?.at(-1) ?? nodes[0]?.id);
  }
}
