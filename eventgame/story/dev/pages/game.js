// The game's own page, in the panel's frame. The panel hands it a seat, and a new one whenever the match is replaced.
//
// A save replaces the match a moment before this page hears of it. The new seat then names the last move that it has
// from the old one, and any later moves are sent again.

import { h } from "../dom.js";
import { kinds } from "../kinds.js";
import { showMatch } from "../match.js";
import { retryPicturesIn } from "../pictures.js";
import { forgetSeat, keepMoves, keptMoves, seatId } from "../shelf.js";

const page = document.querySelector("#page");
const story = kinds.get("story");
let leaving = new AbortController();
let storyPage = null;
let caughtUp = null; // the record by which the transcript is whole, and what is to be done then
let seat = null;
const movesMade = new Map(); // in `seat`, by id

// The command line goes with the old page. Until the new one is drawn, the keys go to this one, which is out of sight.
const spareLine = h("input", { "aria-label": "Your next command" });
const spareForm = h("form.spare-line", { hidden: true, onsubmit: enterLater }, spareLine);
const enteredEarly = [];

function commandLine() {
  return page.querySelector(".command-line input");
}

function enterLater(event) {
  event.preventDefault();
  enteredEarly.push(spareLine.value);
  spareLine.value = "";
}

function useSpareLine() {
  const line = commandLine();
  spareLine.value = line?.value || spareLine.value;
  spareForm.hidden = false;
  if (document.hasFocus() && document.activeElement === line) spareLine.focus();
}

function useCommandLine() {
  const line = commandLine();
  const typed = line.value || spareLine.value;
  for (const text of enteredEarly.splice(0)) {
    line.value = text;
    line.form.requestSubmit();
  }
  [line.value, spareLine.value] = [typed, ""];
  if (document.hasFocus() && document.activeElement === spareLine) line.focus();
  spareForm.hidden = true;
}

/** The shelf keeps a move only until its answer has been heard. */
function noteMoves() {
  for (const move of keptMoves(seat)) movesMade.set(move.id, move);
}

/** The moves that came too late for the match that a save has made, numbered for its seat. */
function movesMissedBy({ follows, last_id }) {
  if (!seat || follows?.match !== seat.match) return [];
  noteMoves();
  const missed = [...movesMade.values()].filter((move) => move.id > follows.last_id);
  return missed.map((move, place) => ({ ...move, id: last_id + 1 + place, sent: false }));
}

/** The story's page, which also starts again through the panel, and says when it has caught up. */
function watchedPage(table) {
  const playAgain = () => parent.postMessage({ type: "restart" }, location.origin);
  const made = story.default({ ...table, playAgain });
  const [hear, draw, heard] = [made.hear.bind(made), made.draw.bind(made), []];
  const finishAt = (seq) => seq >= caughtUp?.seq && queueMicrotask(() => caughtUp?.then(heard));
  made.hear = (message) => {
    hear(message);
    noteMoves();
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
  const [missed, closeUp] = [movesMissedBy(given.seat), storyPage?.closeUpId];
  const then = (heard) => {
    caughtUp = null;
    page.classList.remove("catching-up");
    useCommandLine();
    const answer = closeUp && heard.findLast(({ events }) => events.some((event) => event.close_up?.thing === closeUp));
    if (answer && given.keepsCloseUp) storyPage.showCloseUp(closeUp, answer);
  };
  useSpareLine();
  leaving.abort();
  leaving = new AbortController();
  page.classList.add("catching-up");
  caughtUp = { seq: given.seat.seq, then };
  // With `read`, the alarms that are told again open no dialog.
  seat = { ...given.seat, id: seatId(given.seat), at: Date.now(), read: given.seat.seq };
  movesMade.clear();
  keepMoves(seat, missed);
  showMatch(page, seat, leaving.signal);
  leaving.signal.addEventListener("abort", () => forgetSeat(seat));
}

kinds.set("story", { ...story, default: watchedPage });
retryPicturesIn(page);
document.body.append(spareForm);
addEventListener("pagehide", () => leaving.abort());
addEventListener("message", ({ source, origin, data }) => {
  if (source === parent && origin === location.origin && data.type === "seat") take(data);
});
parent.postMessage({ type: "ready" }, location.origin);
