// The game's own page, in the panel's frame. The panel hands it a seat, and a new one whenever the match is replaced.

import { kinds } from "../kinds.js";
import { showMatch } from "../match.js";
import { retryPicturesIn } from "../pictures.js";
import { forgetSeat, seatId } from "../shelf.js";

const page = document.querySelector("#page");
const story = kinds.get("story");
let leaving = new AbortController();
let storyPage = null;
let caughtUp = null; // the record by which the transcript is whole, and what is to be done then

function commandLine() {
  return page.querySelector(".command-line input");
}

/** The story's page, which also starts again through the panel, and says when it has caught up. */
function watchedPage(table) {
  const playAgain = () => parent.postMessage({ type: "restart" }, location.origin);
  const made = story.default({ ...table, playAgain });
  const [hear, draw, heard] = [made.hear.bind(made), made.draw.bind(made), []];
  const finishAt = (seq) => seq >= caughtUp?.seq && queueMicrotask(() => caughtUp?.then(heard));
  made.hear = (message) => {
    hear(message);
    if (message.events[0]?.type === "edition_changed") heard.length = 0; // what came before is in the old words
    heard.push(message);
    finishAt(message.seq);
  };
  made.draw = (view, message) => {
    draw(view, message);
    finishAt(1); // the first record is the author's joining, which is never told
  };
  return (storyPage = made);
}

/** What the author had open or half typed is put back. */
function take(given) {
  const [typed, closeUp] = [commandLine()?.value ?? "", storyPage?.closeUpId];
  const wasTyping = document.hasFocus() && document.activeElement === commandLine();
  const then = (heard) => {
    caughtUp = null;
    page.classList.remove("catching-up");
    commandLine().value ||= typed;
    if (wasTyping) commandLine().focus();
    const answer = closeUp && heard.findLast(({ events }) => events.some((event) => event.close_up?.thing === closeUp));
    if (answer && given.keepsCloseUp) storyPage.showCloseUp(closeUp, answer);
  };
  leaving.abort();
  leaving = new AbortController();
  page.classList.add("catching-up");
  caughtUp = { seq: given.seat.seq, then };
  // With `read`, the alarms that are told again open no dialog.
  const seat = { ...given.seat, id: seatId(given.seat), at: Date.now(), read: given.seat.seq };
  showMatch(page, seat, leaving.signal);
  leaving.signal.addEventListener("abort", () => forgetSeat(seat));
}

kinds.set("story", { ...story, default: watchedPage });
retryPicturesIn(page);
addEventListener("pagehide", () => leaving.abort());
addEventListener("message", ({ source, origin, data }) => {
  if (source === parent && origin === location.origin && data.type === "seat") take(data);
});
parent.postMessage({ type: "ready" }, location.origin);
