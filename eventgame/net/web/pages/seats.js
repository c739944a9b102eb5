// The home page's lists of the matches that this browser has a seat in.

import { button, fill, h, icon, openDialog } from "./dom.js";
import { say } from "./labels.js";
import { allSeats, forgetSeat } from "./shelf.js";

const WHEN = { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" };
const SEATS_SHOWN = 4;
const ON_SERVERS = { seats: allSeats, forget: forgetSeat, warning: "home-forget-warning" };

/** The matches that are over, or those that are not. It is hidden while there are none. */
export function seatList(areFinished, shelf = ON_SERVERS) {
  const title = say(areFinished ? "home-finished" : "home-carry-on");
  const section = h(areFinished ? "section.finished" : "section", { "aria-label": title });
  const draw = (most) => {
    const seats = shelf.seats().filter((seat) => Boolean(seat.ending) === areFinished);
    const redraw = (count) => {
      draw(count);
      (section.querySelector("a") ?? document.querySelector("h1")).focus();
    };
    const item = (seat) => {
      const forget = () => confirmForgetting(seat, shelf, () => redraw(most));
      const bin = button(".quiet.square", icon("bin"), forget, { "aria-label": say("home-forget", seat) });
      return h("li", {}, seatLink(seat), bin);
    };
    const more = button(".quiet", say("home-show-all", { count: seats.length }), () => redraw(Infinity));
    section.hidden = !seats.length;
    fill(section, h("h2", {}, title), h("ul.seats", {}, seats.slice(0, most).map(item)), seats.length > most && more);
  };
  draw(SEATS_SHOWN);
  return section;
}

function seatLink(seat) {
  const who = seat.name === null ? say("home-seat-watcher") : seat.name && say("home-seat-player", seat);
  const outcome = typeof seat.ending?.win === "boolean" && say(seat.ending.win ? "home-seat-won" : "home-seat-lost");
  const lastMove = new Date(seat.at).toLocaleString(document.documentElement.lang, WHEN);
  const notes = [who, seat.progress ?? outcome, lastMove].filter(Boolean);
  return h("a.seat", { href: `#seat=${seat.id}` }, h("strong", {}, seat.title), h("span", {}, notes.join(" · ")));
}

function confirmForgetting(seat, shelf, then) {
  const forget = () => {
    shelf.forget(seat);
    dialog.close();
    then();
  };
  const dialog = openDialog(
    "",
    say("home-forget-question", seat),
    h("p", {}, say(shelf.warning)),
    h(
      "div.row",
      {},
      button(".danger", say("home-forget-yes"), forget),
      button("", say("home-forget-no"), () => dialog.close()),
    ),
  );
}
