// What nobody in the team asked for, and must not be missed: the host's messages and hints, and a story's alarms.
// Each is shown over whatever is open, until it is put away.

import { button, h, openDialog } from "./dom.js";
import { say } from "./labels.js";
import { updateSeat } from "./shelf.js";

const BUZZ_MS = 200;

export class Announcements {
  /** Every one so far, the newest first, to be read again. */
  history = h("div.announced");
  #seat;
  #known = []; // their records, in the order of `history`
  #unread = null; // the list in the dialog

  constructor(seat) {
    this.#seat = seat;
  }

  has(seq) {
    return this.#known.includes(seq);
  }

  /** `content()` makes its elements. It is shown unless this browser has put it away, or took its seat later. */
  add(seq, title, content) {
    if (this.has(seq)) return;
    const item = () => h("div", {}, h("p.label", {}, title), content());
    const place = this.#known.filter((other) => other > seq).length;
    this.#known.splice(place, 0, seq);
    this.history.insertBefore(item(), this.history.children[place] ?? null);
    if (seq > (this.#seat.read ?? this.#seat.since)) this.show(title, item());
  }

  show(title, item) {
    if (!this.#unread?.closest("dialog").open) this.#open(title);
    else item.classList.add("further");
    this.#unread.append(item);
    item.scrollIntoView({ block: "nearest" });
    this.#unread.focus();
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(BUZZ_MS);
  }

  /** It comes in the middle of typing or tapping, so the focus is on no button, and a press outside does nothing. */
  #open(title) {
    this.#unread = h("div.announced", { tabindex: 0, role: "group", "aria-live": "polite", "aria-label": title });
    const done = button(".primary", say("announcement-done"), () => dialog.close());
    const dialog = openDialog(".announcement.keeps-open", title, this.#unread, done);
    const ignoreOutside = (event) => event.target === dialog && event.stopImmediatePropagation();
    dialog.addEventListener("mousedown", ignoreOutside, { capture: true });
    dialog.addEventListener("close", () => updateSeat(this.#seat, { read: this.#known[0] }));
  }
}
