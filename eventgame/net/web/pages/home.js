// The pages outside a match: choosing a game, and taking up an invitation.

import { button, fill, h, icon, openDialog } from "./dom.js";
import { kinds } from "./kinds.js";
import { say } from "./labels.js";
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
  return h("label.name", {}, h("span", {}, say("home-your-name"), " ", h("small", {}, say("home-your-name-note"))), input);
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
  const games = h("div.games", {}, h("p.muted", { role: "status" }, say("home-loading")));
  const seats = h("section", { "aria-label": say("home-carry-on") });
  const fresh = h("section", {}, h("div.section-head", {}, h("h2", {}, say("home-new-game")), nameField()), games);
  frame(page, "eventgame", say("home-tagline"), seats, fresh);
  drawSeats(seats, SEATS_SHOWN);
  listGames(games, signal);
}

async function listGames(games, signal) {
  const trouble = say("home-unreachable");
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
    enter(form, signal, start.waiting ?? say("home-starting"), () => startMatch(game.id, options));
  };
  const play = h("button.primary", { "aria-label": say("home-play-game", { title: game.title }) }, say("home-play"));
  const form = h(
    "form.game",
    { onsubmit, "aria-label": game.title },
    h("img", { src: coverOf(game), alt: "" }),
    h(
      "div.about",
      {},
      h("p.label", {}, say("home-kind", { kind: game.kind.replaceAll("_", " ") })),
      h("h3", {}, game.title),
      game.author && h("p.muted", {}, say("home-author", { author: game.author })),
      blurb && h("p.blurb", {}, blurb),
    ),
    start.fields,
    h("div.row", {}, start.buttons ?? play),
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
      button(".quiet.square", icon("bin"), forget, { "aria-label": say("home-forget", seat) }),
    );
  });
  const more = seats.length > most && button(".quiet", say("home-show-all", { count: seats.length }), () => redraw(Infinity));
  section.hidden = !seats.length;
  fill(section, h("h2", {}, say("home-carry-on")), h("ul.seats", {}, items), more);
}

function seatLink(seat) {
  const when = new Date(seat.at).toLocaleString(document.documentElement.lang, WHEN);
  const notes = [seat.name === null ? say("home-seat-watcher") : say("home-seat-player", seat), seat.progress, when].filter(Boolean);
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
    say("home-forget-question", seat),
    h("p", {}, say("home-forget-warning")),
    h(
      "div.row",
      {},
      button(".danger", say("home-forget-yes"), forget),
      button("", say("home-forget-no"), () => dialog.close()),
    ),
  );
}

export function showInvitation(page, purpose, invite, signal) {
  const isWatching = purpose === "watch";
  const held = allSeats().filter((seat) => invite.startsWith(`${seat.match}.`) && seat.name !== null);
  const join = async () => addSeat(await ask({ type: "join", invite, name: playerName() || undefined }));
  const onsubmit = (event) => {
    event.preventDefault();
    enter(form, signal, say("invitation-joining"), join);
  };
  const action = isWatching ? say("page-try-again") : held.length ? say("invitation-join-again") : say("invitation-join");
  const form = h(
    "form.card",
    { onsubmit },
    !isWatching && nameField(),
    h("div.row", {}, h("button.primary", {}, action), h("a.button.quiet", { href: "#" }, say("page-other-games"))),
    h("p.muted", { role: "status" }),
  );
  const already = held.length > 0 && [
    h("h2", {}, say("invitation-already-seated")),
    h(
      "ul.seats",
      {},
      held.map((seat) => h("li", {}, seatLink(seat))),
    ),
  ];
  frame(page, say("invitation-title"), "", already && h("section", {}, already), form);
  if (isWatching) form.requestSubmit(); // watching writes nothing, so there is nothing to ask first
}

export function showStranger(page) {
  const advice =
    say("stranger-advice");
  const home = h("div.row", {}, h("a.button.primary", { href: "#" }, say("stranger-see-games")));
  frame(page, say("stranger-title"), say("stranger-reason"), h("div.card", {}, h("p", {}, advice), home));
}
