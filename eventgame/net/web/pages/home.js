// The home page: the matches to carry on, and the games to start.

import { fill, h } from "./dom.js";
import { codeBox } from "./join.js";
import { kinds } from "./kinds.js";
import { say } from "./labels.js";
import { ask } from "./link.js";
import { coverOf, enter, frame, nameField } from "./lobby.js";
import { seatList } from "./seats.js";
import { addSeat, allSeats, playerName } from "./shelf.js";

const RETRY_MS = 2000;

/** Returns the new seat. `again` is the token of the match that this follows, and `matchKey` is a kind's, or none. */
export async function startMatch(game, options, { again, matchKey } = {}) {
  const kept = matchKey && allSeats().find((seat) => seat.game === game && seat.matchKey === matchKey);
  if (kept) return kept;
  const welcome = await ask({ type: "start", game, options, again, name: playerName() || undefined });
  return addSeat(welcome, { options, matchKey });
}

export function showHome(page, signal) {
  const games = h("div.games", {}, h("p.muted", { role: "status" }, say("home-loading")));
  const fresh = h("section", {}, h("div.section-head", {}, h("h2", {}, say("home-new-game")), nameField()), games);
  frame(page, "eventgame", say("home-tagline"), codeBox(), seatList(false), fresh, seatList(true));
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

/** The form that starts a game. Its title is the element `heading`. */
export function gameCard(game, signal, heading = "h3") {
  const kind = kinds.get(game.kind);
  const start = kind?.startForm?.(game) ?? {};
  const onsubmit = (event) => {
    event.preventDefault();
    const options = start.options?.(form, event.submitter);
    const matchKey = start.matchKey?.(options);
    enter(form, signal, start.waiting ?? say("home-starting"), () => startMatch(game.id, options, { matchKey }));
  };
  const play = h("button.primary", { "aria-label": say("home-play-game", { title: game.title }) }, say("home-play"));
  const [cover, about] = [h("img", { alt: "" }), h("div.about")];
  const show = (shown) => {
    const blurb = shown.blurb || kind?.blurb;
    form.setAttribute("aria-label", shown.title);
    cover.src = coverOf(shown);
    fill(
      about,
      h("p.label", {}, say("home-kind", { kind: game.kind.replaceAll("_", " ") })),
      h(heading, { tabindex: -1 }, shown.title),
      game.author && h("p.muted", {}, say("home-author", { author: game.author })),
      blurb && h("p.blurb", {}, blurb),
    );
  };
  const form = h(
    "form.game",
    { onsubmit, onchange: () => start.looks && show({ ...game, ...start.looks(form) }) },
    cover,
    about,
    start.fields,
    h("div.row", {}, start.buttons ?? play),
    h("p.muted", { role: "status" }),
  );
  show(game);
  return form;
}
