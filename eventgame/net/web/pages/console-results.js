// The console's table of results, and its downloads.

import { button, h } from "./dom.js";
import { clockText, part } from "./hosting.js";

export const OUTCOMES = { playing: "Playing", won: "Won", lost: "Lost", finished: "Finished", "out-of-time": "Out of time" };

// A browser may still be reading a download some time after the click.
const KEEP_DOWNLOAD_MS = 60_000;

function download(name, type, text) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_DOWNLOAD_MS);
}

function cells(team) {
  const steps = team.of_steps ? `${team.steps}/${team.of_steps}` : "–";
  const time = ["playing", "out-of-time"].includes(team.outcome) ? "" : clockText(team.seconds);
  return [team.rank, team.team, `${OUTCOMES[team.outcome]} ${time}`, steps, team.hints, team.wrong_codes];
}

function row([rank, team, ...rest]) {
  return h("tr", {}, h("td", {}, rank), h("th", { scope: "row" }, team), rest.map((cell) => h("td", {}, cell)));
}

export class Results {
  #draw;

  constructor(host) {
    const save = (label, action, field, extension, type) => {
      const work = async () => {
        host.remark("Preparing the file…");
        const text = (await host.act(action))[field];
        const name = `${host.contest.game}-${host.contest.code}-${action}.${extension}`;
        download(name, type, text);
        return `Downloading ${name}.`;
      };
      return button("", label, (event) => host.press(event.currentTarget, work));
    };
    const columns = ["#", "Team", "Outcome", "Steps", "Hints", "Wrong codes"].map((name) => h("th", { scope: "col" }, name));
    const body = h("tbody");
    this.#draw = part(body, (rows) => rows.map(row));
    this.element = h(
      "section.card.console-results",
      { "aria-label": "Results" },
      h("h2", {}, "Results"),
      h("table", {}, h("thead", {}, h("tr", {}, columns)), body),
      h(
        "div.row",
        {},
        save("Download the results (CSV)", "results", "csv", "csv", "text/csv"),
        save("Download the playtest report", "report", "report", "html", "text/html"),
      ),
    );
  }

  update({ teams }) {
    this.#draw(teams.map(cells));
  }
}
