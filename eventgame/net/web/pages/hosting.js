// What the host's pages have in common: their styles, their links, and their clocks.

import { fill, h, keepingFocus } from "./dom.js";
import { THIS_COMPUTER, qrCode } from "./share.js";

const TICK_MS = 200;
const SHORT_OF_TIME_MS = 60_000;

/** Resolves once the style sheet applies, or has failed to load. */
export function loadStyles(href) {
  return new Promise((resolve) => document.head.append(h("link", { rel: "stylesheet", href, onload: resolve, onerror: resolve })));
}

export function isOnlyLocal(link) {
  return THIS_COMPUTER.test(new URL(link).hostname);
}

/** A link for another device: at this page's address, unless that means nothing outside this computer. */
export function publicLink({ origins }, fragment = "") {
  const base = isOnlyLocal(location.href) && origins.length ? origins[0] : new URL(".", location.href);
  return new URL(fragment, base).href;
}

/** A link as someone would type it. */
export function shortAddress(link) {
  return link.replace(/^http:\/\/|\/$/g, "");
}

/** Rejects as `HostLink.ask` does. */
export async function askQrCode(hostLink, text) {
  return qrCode((await hostLink.ask({ type: "qr_code", text })).rows);
}

/** Returns the function that keeps the QR code of a text in `element`. After a failure, the next call tries again. */
export function qrCodePart(element) {
  let shown = null;
  return async (hostLink, text) => {
    if (shown === text) return;
    shown = text;
    try {
      fill(element, await askQrCode(hostLink, text));
    } catch {
      shown = null;
    }
  };
}

/** "4:05", or "1:04:05". */
export function clockText(seconds) {
  const [whole, two] = [Math.floor(seconds), (number) => String(number).padStart(2, "0")];
  const minutes = Math.floor(whole / 60);
  return `${minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${two(minutes % 60)}`}:${two(whole % 60)}`;
}

/** A part of a page that is drawn again only when what it shows has changed. Returns the function that updates it. */
export function part(element, draw) {
  let shown;
  return (...values) => {
    const wanted = JSON.stringify(values);
    if (wanted === shown) return;
    shown = wanted;
    keepingFocus(element, () => fill(element, draw(...values)), element.closest("[tabindex]") ?? element);
  };
}

export function setText(element, text) {
  if (element.textContent !== text) fill(element, text);
}

/** A contest's countdown. It runs on between answers and while the server is away, as the server's own does. */
export class ContestClock {
  element = h("p.contest-clock", { role: "timer", hidden: true });
  #left = null;
  #since = null;

  constructor(name, signal) {
    this.element.ariaLabel = name;
    const ticking = setInterval(() => this.#draw(), TICK_MS);
    signal.addEventListener("abort", () => clearInterval(ticking));
  }

  set({ left_ms, phase }) {
    this.#left = phase === "over" && left_ms > 0 ? null : left_ms;
    this.#since = phase === "running" ? performance.now() : null;
    this.#draw();
  }

  #draw() {
    this.element.hidden = this.#left === null;
    const left = Math.max(0, this.#left - (this.#since === null ? 0 : performance.now() - this.#since));
    setText(this.element, clockText(Math.ceil(left / 1000)));
    this.element.style.setProperty("--letters", this.element.textContent.length);
    this.element.classList.toggle("trouble", left < SHORT_OF_TIME_MS);
  }
}
