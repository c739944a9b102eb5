// Chooses the page from the address's fragment, which a browser never sends to a server.
//
//   (none)           the games, and the matches to carry on
//   #seat=ID         a match that this browser has a token for; the ID is no secret, and opens nothing
//   #play=INVITE     an invitation to play
//   #watch=INVITE    an invitation to watch
//   #resume=TOKEN    a seat, brought from another device
//   #code=CODE       the page on which to join a contest
//   #host            the form that opens a contest
//   #console=KEY     a contest's console; KEY/N watches its team N
//   #projector=KEY   a contest's projector

import { showHome } from "./home.js";
import { showInvitationToPlay, showInvitationToWatch, showSeatLink, showStranger } from "./invitation.js";
import { showJoin } from "./join.js";
import { say, useBrowserLanguage } from "./labels.js";
import { showMatch } from "./match.js";
import { retryPicturesIn } from "./pictures.js";
import { findSeat } from "./shelf.js";

const LINKS = { play: showInvitationToPlay, watch: showInvitationToWatch, resume: showSeatLink, code: showJoin };
// Players never need these, so each is fetched when it is opened.
const HOSTS_PAGES = { host: "./host-form.js", console: "./console.js", projector: "./projector.js" };

const page = document.querySelector("#page");
let leaving = new AbortController();

async function showHostsPage(name, value, signal) {
  page.replaceChildren();
  const { show } = await import(HOSTS_PAGES[name]).catch((error) => {
    if (!signal.aborted) page.replaceChildren(say("page-unreachable"));
    throw error;
  });
  if (signal.aborted) return;
  show(page, value, signal);
  page.querySelector("h1").focus();
}

function route(event) {
  leaving.abort();
  leaving = new AbortController();
  useBrowserLanguage();
  const [, hostsPage, key = ""] = location.hash.match(/^#(host|console|projector)(?:=(.*))?$/) ?? [];
  if (hostsPage) return void showHostsPage(hostsPage, key, leaving.signal);
  const [, name, value] = location.hash.match(/^#(seat|play|watch|resume|code)=(.*)$/) ?? [];
  const seat = name === "seat" && findSeat(value);
  if (seat) showMatch(page, seat, leaving.signal);
  else if (name === "seat") showStranger(page);
  else if (name) LINKS[name](page, value, leaving.signal);
  else showHome(page, leaving.signal);
  scrollTo(0, 0);
  if (event) page.querySelector("h1").focus({ preventScroll: true });
}

retryPicturesIn(page);
addEventListener("hashchange", route);
route();
