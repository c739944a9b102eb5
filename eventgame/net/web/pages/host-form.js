// The form with which someone who has the server's host key opens a contest. An operator's tool, so in English only.

import { fill, h } from "./dom.js";
import { HostLink } from "./host-link.js";
import { contestLinks, keptContests } from "./host-shelf.js";
import { loadStyles, part, setText } from "./hosting.js";
import { kinds } from "./kinds.js";
import { useLanguage } from "./labels.js";

await loadStyles("console.css");

function field(label, control, note) {
  control.id = `host-${control.name}`;
  if (note) control.setAttribute("aria-describedby", `${control.id}-note`);
  const below = note && h("p.muted", { id: `${control.id}-note` }, note);
  return h("div.host-field", {}, h("label", { for: control.id }, label), control, below);
}

function numberField(label, name, properties, note) {
  return field(label, h("input", { name, type: "number", min: 0, ...properties }), note);
}

function settingsFields() {
  return h(
    "div.host-pairs",
    {},
    numberField("Minutes", "minutes", { min: 0.01, step: "any" }, "Empty for the game's own time, if it has one."),
    numberField("Team size", "team_size", { min: 1 }, "The most players. Empty for the server's limit."),
    numberField("Hints for each team", "hints", {}, "Empty for no limit."),
    numberField("Cost of a hint", "hint_cost", { value: 0 }, "Seconds added to a team's result."),
    numberField("Wrong guesses before a wait", "cooldown_after", { value: 5 }, "0 for no wait."),
    numberField("Length of the wait", "cooldown_seconds", { min: 1, value: 30 }, "In seconds."),
  );
}

/** A field that is left empty is left out, so that the server's default applies. */
function settingsOf(form) {
  const number = (name) => (form.elements[name].value === "" ? undefined : form.elements[name].valueAsNumber);
  const names = ["team_size", "hints", "hint_cost", "cooldown_after", "cooldown_seconds"];
  const milliseconds = number("minutes") && Math.round(number("minutes") * 60_000);
  return { milliseconds, ...Object.fromEntries(names.map((name) => [name, number(name)])) };
}

export function show(page, _, signal) {
  useLanguage("en");
  document.title = "Host a contest";
  let games = [];
  let start = null; // the chosen kind's own fields, and how to read them

  const choose = () => {
    const game = games.find(({ id }) => id === choice.value);
    start = game && kinds.get(game.kind)?.startForm?.(game);
    fill(ownFields, start?.fields);
  };
  const onsubmit = async (event) => {
    event.preventDefault();
    if (form.ariaBusy === "true") return;
    form.ariaBusy = "true";
    fill(status, "Opening the contest…");
    const request = { type: "new_contest", host_key: key.value, game: choice.value, options: start?.options?.(form) };
    try {
      const opened = await link.ask({ ...request, ...settingsOf(form) }, { isSlow: true });
      location.assign(`#console=${opened.key}`);
    } catch (error) {
      fill(status, h("span.trouble", {}, error.message));
    }
    form.ariaBusy = "false";
  };

  const key = h("input", { name: "host_key", type: "password", required: true, autocomplete: "current-password" });
  const choice = h("select", { name: "game", required: true, onchange: choose });
  const [ownFields, status] = [h("div.host-own"), h("p", { role: "status" })];
  const connection = h("p.console-away", { role: "alert" });
  const form = h(
    "form.card",
    { onsubmit },
    field("Host key", key, "The server's --host-key. Whoever runs the server has it."),
    field("Game", choice),
    ownFields,
    settingsFields(),
    h("button.primary", {}, "Open the contest"),
    status,
  );
  const heading = h("h1", { tabindex: -1 }, "Host a contest");
  fill(page, h("main.host-page", {}, heading, connection, form, contestLinks("Your contests", keptContests())));

  const listGames = part(choice, (listed) => listed.map(({ id, title }) => h("option", { value: id }, title)));
  const answer = (message) => {
    setText(connection, "");
    games = message.games;
    const before = choice.value;
    listGames(games);
    if (choice.value !== before) choose();
  };
  const away = () => setText(connection, "The server is away. Reconnecting…");
  const link = new HostLink({ type: "games" }, { answer, away }, signal);
}
