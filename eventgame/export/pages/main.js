// Takes the place of the server's `main.js`. The address is `#seat=ID` in a match, and else shows the title page.

import { startEngine } from "./engine.js";
import { submitFormsByScript } from "./forms.js";
import { game } from "./game.js";
import { useLanguage } from "./labels.js";
import { showMatch } from "./match.js";
import { retryPicturesIn } from "./pictures.js";
import { findSeat } from "./shelf.js";
import { isOurs, showTitlePage } from "./title-page.js";

const page = document.querySelector("#page");
let leaving = new AbortController();

function route(event) {
  leaving.abort();
  leaving = new AbortController();
  useLanguage(game.language, game.labels);
  const seat = findSeat(location.hash.match(/^#seat=(.*)$/)?.[1]);
  if (seat && isOurs(seat)) showMatch(page, seat, leaving.signal);
  else showTitlePage(page, leaving.signal);
  scrollTo(0, 0);
  if (event) page.querySelector("h1").focus({ preventScroll: true });
}

submitFormsByScript();
retryPicturesIn(page);
addEventListener("hashchange", route);
route();

// The offline copy is made afterwards, from the browser's cache. A failure to load is told when the player presses Play.
startEngine()
  .then(() => game.isOneFile || navigator.serviceWorker.register("offline.js"))
  .catch(console.warn);
