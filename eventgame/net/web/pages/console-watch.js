// A team's screen and transcript as its watchers see them, under a bar that leads back to the console.

import { fill, h, icon } from "./dom.js";
import { HostLink } from "./host-link.js";
import { setText } from "./hosting.js";
import { ask } from "./link.js";
import { showMatch } from "./match.js";
import { addSeat, forgetSeat } from "./shelf.js";

export function showWatch(page, key, number, signal) {
  const [heading, calls] = [h("h1", { tabindex: -1 }, "Watching"), h("p.trouble", { role: "status" })];
  const back = h("a.button", { href: `#console=${key}` }, icon("back"), "Console");
  const screen = h("div.watched", {}, h("p.muted", { role: "status" }, "Connecting…"));
  fill(page, h("div.console-watch", {}, h("nav", { lang: "en" }, back, heading, calls), screen));
  let isWatching = false;

  const watch = async (token) => {
    isWatching = true;
    try {
      const welcome = await ask({ type: "resume", token });
      if (signal.aborted) return;
      const seat = addSeat({ ...welcome, token });
      showMatch(screen, seat, signal);
      // Or every team that the host has looked at would be listed on the home page.
      signal.addEventListener("abort", () => forgetSeat(seat));
    } catch (error) {
      fill(screen, h("p.trouble", { role: "alert" }, error.message));
      isWatching = false; // the next answer tries again
    }
  };
  const gone = () => location.replace(back.href);
  const answer = ({ teams, is_ended }) => {
    const team = teams.find((each) => each.number === number);
    if (!team) return gone();
    const calling = is_ended ? 0 : teams.filter(({ call }) => call !== null).length;
    setText(heading, `Watching ${team.team}`);
    setText(calls, calling ? `${calling} calling` : "");
    if (!isWatching) watch(team.watch);
  };
  const away = () => setText(calls, "The server is away");
  new HostLink({ type: "host", key, action: "view" }, { answer, away, gone }, signal);
}
