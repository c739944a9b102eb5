// A link that holds a secret, to copy or to scan. The secret is in the fragment, which no server is sent.

import { button, fill, h, icon, svg } from "./dom.js";
import { say } from "./labels.js";
import { ask } from "./link.js";

export const THIS_COMPUTER = /^(127\.[\d.]+|0\.0\.0\.0|\[::1?\]|(.+\.)?localhost)$/;
// In squares. The standard asks for this much white round a code.
const QR_MARGIN = 4;

/** A warning if this page's address means nothing to another device. */
export function localWarning() {
  const host = location.hostname;
  const parts = say("link-only-local", { host, flag: "--host" }).split(/(--host)/);
  const unbroken = parts.map((part) => (part === "--host" ? h("code", {}, part) : part));
  return THIS_COMPUTER.test(host) && h("p.warning", {}, unbroken);
}

/** `purpose` is "play", "watch" or "resume". */
export function shareLink(purpose, secret) {
  const name = say(`link-${purpose}`);
  const value = new URL(`#${purpose}=${secret}`, location.href).href;
  const input = h("input", { id: `invite-${purpose}`, readonly: true, value, onfocus: () => input.select() });
  const status = h("p.muted", { role: "status" });
  const code = h("div.qr-code", { hidden: true });

  const copy = async () => {
    try {
      await navigator.clipboard.writeText(value);
      fill(status, say("link-copied"));
    } catch {
      input.focus(); // without TLS, only localhost has a clipboard
      fill(status, say("link-selected"));
    }
  };
  const toggleCode = async () => {
    code.hidden = !code.hidden;
    codeButton.setAttribute("aria-expanded", !code.hidden);
    if (code.hidden) return;
    fill(code, h("p.muted", {}, say("match-connecting")));
    try {
      fill(code, qrCode((await ask({ type: "qr_code", text: value })).rows));
    } catch (error) {
      fill(code, h("p.trouble", {}, error.message));
    }
    code.scrollIntoView({ block: "nearest" });
  };

  const copyButton = button("", say("link-copy"), copy, { "aria-label": say(`link-${purpose}-copy`) });
  const codeLabel = { "aria-label": say("link-qr-code-of", { link: name }), title: say("link-qr-code") };
  const codeButton = button(".square", icon("qr-code"), toggleCode, { ...codeLabel, "aria-expanded": false });
  const row = h("div.row", {}, input, copyButton, codeButton);
  const note = h("p.muted", {}, say(`link-${purpose}-note`));
  return h("div.invite", {}, h("label", { for: input.id }, name), row, note, status, code);
}

export function qrCode(rows) {
  const squares = rows.flatMap((row, y) => [...row].map((square, x) => (square === "1" ? `M${x} ${y}h1v1h-1z` : "")));
  const size = rows.length + 2 * QR_MARGIN;
  const viewBox = `${-QR_MARGIN} ${-QR_MARGIN} ${size} ${size}`;
  return svg("svg", { viewBox, role: "img", "aria-label": say("link-qr-code") }, svg("path", { d: squares.join("") }));
}
