// Chooses the page from the address's fragment, which a browser never sends to a server.
//
//   (none)           the games, and the matches to carry on
//   #seat=ID         a match that this browser has a token for; the ID is no secret, and opens nothing
//   #play=INVITE     an invitation to play
//   #watch=INVITE    an invitation to watch

import { showHome, showInvitation, showStranger } from "./home.js";
import { useBrowserLanguage } from "./labels.js";
import { showMatch } from "./match.js";
import { findSeat } from "./shelf.js";

const page = document.querySelector("#page");
let leaving = new AbortController();

function route(event) {
  leaving.abort();
  leaving = new AbortController();
  useBrowserLanguage();
  const [, name, value] = location.hash.match(/^#(seat|play|watch)=(.*)$/) ?? [];
  const seat = name === "seat" && findSeat(value);
  if (seat) showMatch(page, seat, leaving.signal);
  else if (name === "seat") showStranger(page);
  else if (name) showInvitation(page, name, value, leaving.signal);
  else showHome(page, leaving.signal);
  scrollTo(0, 0);
  if (event) page.querySelector("h1").focus({ preventScroll: true });
}

addEventListener("hashchange", route);
route();
