// The contests whose consoles this browser has opened, so that an earlier class's results stay one tap away.

import { h } from "./dom.js";

const CONTESTS = "eventgame.contests";
const WHEN = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

let unsaved = null; // where storage is refused, the list still lasts as long as the tab

/** Newest first. */
export function keptContests() {
  try {
    return unsaved ?? JSON.parse(localStorage.getItem(CONTESTS) ?? "[]").filter((each) => Number.isFinite(each?.at));
  } catch {
    return [];
  }
}

function keep(contests) {
  try {
    localStorage.setItem(CONTESTS, JSON.stringify(contests));
  } catch {
    unsaved = contests;
  }
}

export function rememberContest({ key, title, code }) {
  const kept = keptContests();
  if (!kept.some((each) => each.key === key)) keep([{ key, title, code, at: Date.now() }, ...kept]);
}

export function forgetContest(key) {
  keep(keptContests().filter((each) => each.key !== key));
}

export function contestLinks(heading, contests) {
  const row = ({ key, title, code, at }) =>
    h("li", {}, h("a", { href: `#console=${key}` }, `${title}, code ${code}`), h("span.muted", {}, WHEN.format(at)));
  return contests.length > 0 && h("section.card.kept-contests", {}, h("h2", {}, heading), h("ul", {}, contests.map(row)));
}
