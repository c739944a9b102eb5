// The line that says what a tool does and what has just happened. On a phone it shows only for a moment, as news.

import { fill, h } from "../dom.js";

const NEWS_MS = 3500;
const SQUARE = /\br(\d+)c(\d+)\b/g;
const MOST_SPELT_OUT = 2;

/** A square or two are put as a player would say them. A longer list is easier to read as the rulers have it. */
export function spelt(text) {
  return [...text.matchAll(SQUARE)].length > MOST_SPELT_OUT ? text : text.replace(SQUARE, "row $1, column $2");
}

export class Status {
  element = h("p.status", { role: "status" });
  #timer = null;

  /** `isOwn` is false for news of a teammate, which must not cover what this player is reading. */
  tell(content, { isNews = true, isOwn = true } = {}) {
    fill(this.element, content);
    this.element.classList.toggle("news", isNews);
    if (isNews) this.element.classList.toggle("own", isOwn);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.element.classList.remove("news"), NEWS_MS);
  }
}
