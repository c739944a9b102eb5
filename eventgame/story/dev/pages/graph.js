// Draws a graph that the server has laid out. Its nodes are buttons, over a drawing of the edges.

import { button, h, svg } from "../dom.js";
import { redraw } from "./parts.js";

// In pixels. graph.css has the height of a line.
const [NODE_WIDTH, LEAST_HEIGHT, LINE_HEIGHT, MARGIN] = [148, 44, 16, 12];
const CHARACTERS_IN_A_LINE = 20;
const GAP_ACROSS = 12;
// With more than this side by side, the layers run from left to right, as a node is far wider than it is tall.
const MOST_ABREAST = 4;
const MOST_LINES_ABREAST = 3;

export class Graph {
  element = h("div.graph");
  #onPress;
  #centredOn = null;
  #isFitted = false;

  constructor(onPress) {
    this.#onPress = onPress;
    dragToScroll(this.element);
    new ResizeObserver(() => this.#scale()).observe(this.element);
  }

  /** `describe(node)` gives its `classes`, its `note` for the eye and its `meaning` for a screen reader. */
  draw({ nodes, edges }, describe) {
    const described = nodes.map((node) => ({ ...node, ...describe(node) }));
    redraw(this.element, [described, edges], () => nodes.length > 0 && this.#sheet(described, edges));
    this.#scale();
  }

  /** Shrink the graph until all of it is in sight, or give it its full size again. */
  fit(isFitted) {
    this.#isFitted = isFitted;
    this.#scale();
  }

  /** Scroll to a node, unless that was the last one scrolled to. */
  centre(id) {
    const node = [...this.element.querySelectorAll(".node")].find((each) => each.dataset.key === id);
    const { clientWidth, clientHeight } = this.element;
    const wanted = JSON.stringify([id, clientWidth, node?.offsetLeft, node?.offsetTop]);
    if (!node || !clientWidth || wanted === this.#centredOn) return;
    this.#centredOn = wanted;
    const [left, top] = [node.offsetLeft + NODE_WIDTH / 2, node.offsetTop + node.offsetHeight / 2];
    this.element.scrollTo(left - clientWidth / 2, top - clientHeight / 2);
  }

  #scale() {
    const drawing = this.element.querySelector("svg");
    if (!drawing) return;
    const { offsetWidth, offsetHeight } = this.element;
    const fitting = Math.min(
      1,
      (offsetWidth - 1) / drawing.width.baseVal.value,
      (offsetHeight - 1) / drawing.height.baseVal.value,
    );
    drawing.parentNode.style.zoom = this.#isFitted && fitting > 0 ? fitting : 1;
  }

  #sheet(nodes, edges) {
    const grid = new Grid(nodes, edges);
    const node = (each) => {
      const { id, lines, at, classes, note, meaning } = each;
      const words = h(
        "span.words",
        {},
        lines.map((line) => h("span", {}, line, " ")),
        note && h("small", {}, note),
      );
      const box = { ...grid.style(at), "--width": NODE_WIDTH, "--height": grid.heightOf(each) };
      const about = { "data-key": id, title: [...lines, note, meaning].filter(Boolean).join("\n") };
      const selector = ["", "node", ...classes.filter(Boolean)].join(".");
      const content = [words, meaning && h("span.unseen", {}, `, ${meaning}`)];
      return button(selector, content, () => this.#onPress(id), { ...box, ...about });
    };
    const label = ({ label: { text, at }, conditions }) => {
      const title = [text, ...conditions.map((when) => `if ${when}`)].join("\n");
      return h("span.edge-label", { ...grid.style(at), title, "aria-hidden": true }, text);
    };
    const [width, height] = grid.size;
    return h(
      "div.sheet",
      { "--width": width, "--height": height },
      svg(
        "svg",
        { width, height, "aria-hidden": true },
        edges.map((edge) => drawEdge(edge, grid)),
      ),
      edges.filter((edge) => edge.label).map(label),
      nodes.toSorted((a, b) => a.at[1] - b.at[1] || a.at[0] - b.at[0]).map(node),
    );
  }
}

/** Turns a place, which is so many nodes across and so many layers along, into pixels. */
class Grid {
  #starts = []; // where each layer begins
  #depths = [];
  #least;
  #pitch;

  constructor(nodes, edges) {
    const places = [...nodes.map(({ at }) => at), ...edges.flatMap(({ points }) => points)];
    const across = places.map(([each]) => each);
    this.#least = Math.min(...across);
    const span = Math.max(...across) - this.#least;
    const layers = Array.from({ length: Math.max(...places.map(([, layer]) => layer)) + 1 }, (_, layer) =>
      nodes.filter(({ at }) => at[1] === layer),
    );
    this.isSideways = layers.some((layer) => layer.length > MOST_ABREAST);
    const breadth = this.isSideways ? Math.max(...nodes.map((node) => this.heightOf(node))) : NODE_WIDTH;
    this.#pitch = breadth + GAP_ACROSS;
    const hasLabels = edges.some((edge) => edge.label);
    const gap = hasLabels ? 24 : this.isSideways ? 56 : 30;
    let along = MARGIN;
    for (const layer of layers) {
      const depth = this.isSideways ? NODE_WIDTH : Math.max(LINE_HEIGHT, ...layer.map((node) => this.heightOf(node)));
      this.#starts.push(along);
      this.#depths.push(depth);
      along += depth + gap;
    }
    this.size = this.turn(span * this.#pitch + breadth + 2 * MARGIN, along - gap + MARGIN);
  }

  heightOf({ lines, note }) {
    const wrapped = [...lines, note ?? ""].reduce(
      (sum, line) => sum + Math.ceil(line.length / CHARACTERS_IN_A_LINE),
      0,
    );
    return Math.max(
      LEAST_HEIGHT,
      (this.isSideways ? Math.min(wrapped, MOST_LINES_ABREAST) : wrapped) * LINE_HEIGHT + 10,
    );
  }

  turn(across, along) {
    return this.isSideways ? [along, across] : [across, along];
  }

  /** `share` is how far through its layer the point is, from 0 to 1. The result has yet to be turned. */
  point([across, layer], share) {
    const centre = MARGIN + (across - this.#least) * this.#pitch + (this.#pitch - GAP_ACROSS) / 2;
    return [centre, this.#starts[layer] + share * this.#depths[layer]];
  }

  /** A node starts where its layer does, so that every arrow into the layer meets its edge. */
  style(at) {
    const [x, y] = this.turn(...this.point(at, 0));
    return { "--x": x, "--y": y, "data-flow": this.isSideways ? "right" : "down" };
  }
}

/** An edge runs straight through each layer, and curves between them. It starts under its first node. */
function drawEdge({ points, forward, back, conditions = [] }, grid) {
  const at = (across, along) => grid.turn(across, along).join(" ");
  let path = `M ${at(...grid.point(points[0], 0.2))}`;
  for (const [index, point] of points.slice(1).entries()) {
    const [[from, leaves], [to, enters]] = [grid.point(points[index], 1), grid.point(point, 0)];
    const middle = (leaves + enters) / 2;
    path += ` L ${at(from, leaves)} C ${at(from, middle)} ${at(to, middle)} ${at(to, enters)}`;
  }
  const head = ([across, along], way) =>
    svg("path", {
      class: "head",
      d: `M ${at(across, along)} L ${at(across - 4, along - 7 * way)} ${at(across + 4, along - 7 * way)} Z`,
    });
  return [
    svg("path", { class: conditions.length ? "edge conditional" : "edge", d: path }),
    forward && head(grid.point(points.at(-1), 0), 1),
    back && head(grid.point(points[0], 1), -1),
  ];
}

function dragToScroll(element) {
  element.addEventListener("pointerdown", (event) => {
    if (event.pointerType === "mouse" && event.target.closest(".sheet") && !event.target.closest("button")) {
      element.setPointerCapture(event.pointerId);
    }
  });
  element.addEventListener("pointermove", ({ pointerId, movementX, movementY }) => {
    if (element.hasPointerCapture(pointerId)) element.scrollBy(-movementX, -movementY);
  });
}
