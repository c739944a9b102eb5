// The pages outside a match: choosing a game, and taking up an invitation.

import { button, fill, h, icon, openDialog } from "./dom.js";
import { kinds } from "./kinds.js";
import { ask } from "./link.js";
import { addSeat, allSeats, forgetSeat, playerName, rememberName } from "./shelf.js";

const RETRY_MS = 2000;
const SEATS_SHOWN = 4;
const WHEN = { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" };

export async function startMatch(game, options) {
  const welcome = await ask({ type: "start", game, options, name: playerName() || undefined });
  return addSeat(welcome, options);
}

function frame(page, title, tagline, ...children) {
  document.title = title;
  const heading = h("header.masthead", {}, h("img", { src: "icon.svg", alt: "" }), h("h1", { tabindex: -1 }, title));
  fill(page, h("main.home", {}, heading, h("p.tagline", {}, tagline), children));
}

function nameField() {
  const oninput = (event) => rememberName(event.target.value.trim());
  const input = h("input", { value: playerName(), maxlength: 64, autocomplete: "nickname", oninput });
  return h("label.name", {}, h("span", {}, "Your name ", h("small", {}, "for other players to see")), input);
}

/** Run something that gives a seat, once at a time, and go to that seat. */
async function enter(form, signal, waiting, getSeat) {
  if (form.ariaBusy === "true") return;
  const status = form.querySelector("[role=status]");
  form.ariaBusy = "true";
  fill(status, waiting);
  try {
    const seat = await getSeat();
    // An invite is replaced, so that its secret does not stay in the history.
    if (!signal.aborted) location[location.hash ? "replace" : "assign"](`#seat=${seat.id}`);
  } catch (error) {
    fill(status, h("span.trouble", {}, error.message));
  }
  form.ariaBusy = "false";
}

export function showHome(page, signal) {
  const games = h("div.games", {}, h("p.muted", { role: "status" }, "Asking the server for its games…"));
  const seats = h("section", { "aria-label": "Carry on" });
  const fresh = h("section", {}, h("div.section-head", {}, h("h2", {}, "A new game"), nameField()), games);
  frame(page, "eventgame", "Locked rooms and lying witnesses. Every move is saved as you make it.", seats, fresh);
  drawSeats(seats, SEATS_SHOWN);
  listGames(games, signal);
}

async function listGames(games, signal) {
  const trouble = "The server cannot be reached, or does not know this site as its own. Trying again…";
  while (!signal.aborted) {
    try {
      const answer = await ask({ type: "games" });
      fill(
        games,
        answer.games.map((game) => gameCard(game, signal)),
      );
      return;
    } catch {
      if (games.textContent !== trouble) fill(games.firstChild, h("span.trouble", {}, trouble));
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

function coverOf({ cover, kind }) {
  if (cover) return `pictures/${encodeURIComponent(cover)}`;
  return kinds.has(kind) ? `covers/${kind}.svg` : "cover.svg";
}

function gameCard(game, signal) {
  const kind = kinds.get(game.kind);
  const blurb = game.blurb || kind?.blurb;
  const start = kind?.startForm?.(game) ?? {};
  const onsubmit = (event) => {
    event.preventDefault();
    const options = start.options?.(form, event.submitter);
    enter(form, signal, start.waiting ?? "Starting…", () => startMatch(game.id, options));
  };
  const form = h(
    "form.game",
    { onsubmit, "aria-label": game.title },
    h("img", { src: coverOf(game), alt: "" }),
    h(
      "div.about",
      {},
      h("p.label", {}, game.kind.replaceAll("_", " ")),
      h("h3", {}, game.title),
      game.author && h("p.muted", {}, `By ${game.author}`),
      blurb && h("p.blurb", {}, blurb),
    ),
    start.fields,
    h("div.row", {}, start.buttons ?? h("button.primary", {}, "Play", h("span.unseen", {}, ` ${game.title}`))),
    h("p.muted", { role: "status" }),
  );
  return form;
}

function drawSeats(section, most) {
  const seats = allSeats();
  const redraw = (count) => {
    drawSeats(section, count);
    (section.querySelector("a") ?? document.querySelector("h1")).focus();
  };
  const items = seats.slice(0, most).map((seat) => {
    const forget = () => confirmForgetting(seat, () => redraw(most));
    return h(
      "li",
      {},
      seatLink(seat),
      button(".quiet.square", icon("bin"), forget, { "aria-label": `Forget ${seat.title}` }),
    );
  });
  const more = seats.length > most && button(".quiet", `Show all ${seats.length}`, () => redraw(Infinity));
  section.hidden = !seats.length;
  fill(section, h("h2", {}, "Carry on"), h("ul.seats", {}, items), more);
}

function seatLink(seat) {
  const when = new Date(seat.at).toLocaleString(undefined, WHEN);
  const notes = [seat.name === null ? "watching" : `as ${seat.name}`, seat.progress, when].filter(Boolean);
  return h("a.seat", { href: `#seat=${seat.id}` }, h("strong", {}, seat.title), h("span", {}, notes.join(" · ")));
}

function confirmForgetting(seat, then) {
  const forget = () => {
    forgetSeat(seat);
    dialog.close();
    then();
  };
  const dialog = openDialog(
    "",
    `Forget ${seat.title}?`,
    h("p", {}, "This browser holds the only key to your seat. The match stays on the server, but you cannot go back."),
    h(
      "div.row",
      {},
      button(".danger", "Forget it", forget),
      button("", "Keep it", () => dialog.close()),
    ),
  );
}

export function showInvitation(page, purpose, invite, signal) {
  const isWatching = purpose === "watch";
  const held = allSeats().filter((seat) => invite.startsWith(`${seat.match}.`) && seat.name !== null);
  const join = async () => addSeat(await ask({ type: "join", invite, name: playerName() || undefined }));
  const onsubmit = (event) => {
    event.preventDefault();
    enter(form, signal, "Knocking…", join);
  };
  const action = isWatching ? "Watch" : held.length ? "Join as another player" : "Join the game";
  const form = h(
    "form.card",
    { onsubmit },
    !isWatching && nameField(),
    h("div.row", {}, h("button.primary", {}, action), h("a.button.quiet", { href: "#" }, "Other games")),
    h("p.muted", { role: "status" }),
  );
  const already = held.length > 0 && [
    h("h2", {}, "You already have a seat in this match"),
    h(
      "ul.seats",
      {},
      held.map((seat) => h("li", {}, seatLink(seat))),
    ),
  ];
  const tagline = isWatching ? "Someone would like you to watch their game." : "Someone would like your help.";
  frame(page, "You are invited", tagline, already && h("section", {}, already), form);
  if (isWatching) form.requestSubmit(); // watching writes nothing, so there is nothing to ask first
}

export function showStranger(page) {
  const advice =
    "To share a game, its starter sends a link from “Invite”. The address of the page itself opens nothing.";
  const home = h("div.row", {}, h("a.button.primary", { href: "#" }, "See the games"));
  frame(page, "Not your seat", "This browser has no key to that match.", h("div.card", {}, h("p", {}, advice), home));
}
