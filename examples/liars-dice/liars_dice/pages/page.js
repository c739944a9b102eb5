// Liar's dice in a browser: the player's own cup, the bid, the clock, and buttons to raise or call.

import { button, fill, h } from "../dom.js";

const FACES = [2, 3, 4, 5, 6];
// The squares of a three by three grid that each face has a pip in.
const PIPS = [[], [4], [0, 8], [0, 4, 8], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

export const blurb = "For two. You see only your own dice: bid on both cups, or call the other player a liar.";

export function startForm() {
  const choice = (seconds, label) =>
    h("label", {}, h("input", { type: "radio", name: "seconds", value: seconds, checked: !seconds }), h("span", {}, label));
  const choices = h("div.segments", {}, choice(0, "No clock"), choice(60, "60 s a turn"), choice(20, "20 s a turn"));
  return {
    fields: h("fieldset", {}, h("legend.unseen", {}, "Time for each turn"), choices),
    options: (form) => ({ seconds: Number(form.elements.seconds.value) }),
  };
}

/** With no face, a die that is still under its cup. */
function die(face = 0) {
  const pips = PIPS[face].map((square) => h("i", { "--row": Math.floor(square / 3) + 1, "--column": (square % 3) + 1 }));
  return h(face ? "span.die" : "span.die.covered", { role: "img", "aria-label": face || "hidden" }, pips);
}

function cup(view, player, me) {
  const dice = player === me ? view.cup.map((face) => die(face)) : Array.from({ length: view.dice[player - 1] }, () => die());
  const name = player === me ? "Your cup" : `Player ${player}`;
  return h("div.cup", { role: "group", "aria-label": name }, h("p.label", {}, name), h("div", {}, dice));
}

export default function dicePage(table) {
  const [cups, bid, moves] = [h("div.cups"), h("p.bid", { role: "status" }), h("div.moves")];
  const clock = h("p.clock", { role: "timer" });
  let deadline = null;
  let serverAhead = 0; // of this device's clock, as last seen

  function tick() {
    const left = Math.max(0, Math.ceil((deadline - serverAhead - Date.now()) / 1000));
    fill(clock, deadline !== null && `${left} s left`);
  }
  const timer = setInterval(tick, 250);
  table.signal.addEventListener("abort", () => clearInterval(timer));

  function drawMoves(view, count) {
    const last = view.bid ?? { count: 0, face: 6 };
    const least = last.face === 6 ? last.count + 1 : last.count;
    count = Math.max(count ?? 0, least);
    const step = (sign, by, label) =>
      button(".square", sign, () => drawMoves(view, count + by), { "aria-label": label, disabled: count + by < least });
    const raise = (face) =>
      button(".square", die(face), () => table.send({ type: "bid", count, face }), {
        "aria-label": `Bid ${count} × ${face}`,
        disabled: count === last.count && face <= last.face,
      });
    const call = button(".primary", "Liar!", () => table.send({ type: "ask", what: "liar" }), { disabled: !view.bid });
    fill(moves, h("div", {}, step("−", -1, "Fewer"), h("b", {}, `${count} ×`), step("+", 1, "More"), call));
    moves.append(h("div", {}, FACES.map(raise)));
  }

  function draw(view, message) {
    if (message.type === "events") serverAhead = message.at - Date.now();
    deadline = view.deadline;
    tick();
    fill(cups, [1, 2].map((player) => cup(view, player, table.player)));
    fill(bid, view.ending?.text ?? (view.bid ? [`The bid is ${view.bid.count} × `, die(view.bid.face)] : "No bid yet"));
    if (view.ending) fill(moves, table.canPlayAgain && button(".primary", "Play again", table.playAgain));
    else if (view.turn === table.player) drawMoves(view);
    else fill(moves, h("p.muted", {}, view.players < 2 ? "Invite a second player." : `Player ${view.turn} is thinking.`));
  }

  const top = h("section.dice-table", { "aria-label": "The table" }, cups, bid, clock, moves);
  return {
    element: h("main.plain", {}, top, table.transcript.element, table.commandLine),
    draw,
    progress: (view) => view.ending?.text ?? `${view.dice.join(" to ")} dice`,
  };
}
