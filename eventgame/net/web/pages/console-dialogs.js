// The console's dialogs. `number` is a team's, which a rename does not change; where it is optional, none means all teams.

import { button, fill, h, openDialog } from "./dom.js";
import { publicLink, qrCode } from "./hosting.js";

const QUICK_MINUTES = [1, 2, 5, 10];

// A message that was not sent, by whom it is for. A stray touch outside a dialog closes it.
const drafts = new Map();

function labelled(label, control) {
  return h("label.host-field", {}, label, control);
}

function nameInput(properties) {
  return h("input", { required: true, maxlength: 64, autocomplete: "off", ...properties });
}

/** A form that runs `work(button)` once at a time. It closes its dialog if that succeeds, and else says why not. */
function actionForm(work, ...children) {
  const trouble = h("p.trouble", { role: "alert" });
  const onsubmit = async (event) => {
    event.preventDefault();
    if (form.ariaBusy === "true") return;
    form.ariaBusy = "true";
    fill(trouble);
    try {
      await work(event.submitter);
      form.closest("dialog").close();
    } catch (error) {
      fill(trouble, error.message);
    }
    form.ariaBusy = "false";
  };
  const form = h("form.host-action", { onsubmit }, children, trouble);
  return form;
}

/** Open a dialog in place of any that is open, so that the focus goes back to the button that opened the first. */
function open(title, ...children) {
  document.querySelector("dialog[open]")?.close();
  return openDialog(".host-dialog", title, children);
}

export function askFirst(question, consequence, label, work) {
  const cancel = button("", "Cancel", () => dialog.close(), { autofocus: true });
  const buttons = h("div.row", {}, h("button.danger", {}, label), cancel);
  const dialog = open(question, actionForm(work, h("p", {}, consequence), buttons));
}

export function showMessage(console, number) {
  const [whom, draft] = [console.team(number)?.team ?? "all teams", `${console.contest.code} ${number}`];
  const oninput = () => drafts.set(draft, input.value);
  const input = h("input", { required: true, maxlength: 500, autocomplete: "off", autofocus: true, value: drafts.get(draft), oninput });
  const send = async () => {
    await console.act("say", { number, text: input.value });
    drafts.delete(draft);
    console.remark(`Message sent to ${whom}.`);
  };
  open(`Message to ${whom}`, actionForm(send, labelled("Message", input), h("button.primary", {}, "Send")));
}

export function showMoreTime(console, number) {
  const whom = console.team(number)?.team ?? "all teams";
  const extend = async (minutes) => {
    await console.act("extend", { number, milliseconds: Math.round(minutes * 60_000) });
    console.remark(`Added ${minutes} min for ${whom}.`);
  };
  const quick = QUICK_MINUTES.map((value) => h("button", { value }, `+${value} min`));
  const input = h("input", { type: "number", required: true, min: 0.01, step: "any" });
  open(
    `More time for ${whom}`,
    actionForm((pressed) => extend(Number(pressed.value)), h("div.console-controls", {}, quick)),
    actionForm(() => extend(input.valueAsNumber), h("div.host-inline", {}, labelled("Other minutes", input), h("button", {}, "Add"))),
  );
}

/** A link to scan or to copy. */
export async function showLink(console, title, value, note) {
  const input = h("input", { readonly: true, value, onfocus: () => input.select() });
  const [code, status] = [h("div.host-qr-code"), h("p.muted", { role: "status" }, note)];
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(value);
      fill(status, "Copied.");
    } catch {
      input.focus(); // without TLS, only localhost has a clipboard
      fill(status, "The link is selected: copy it from there.");
    }
  };
  open(title, code, h("div.host-inline", {}, labelled("Link", input), button("", "Copy", copy)), status);
  try {
    fill(code, await qrCode(console.link, value));
  } catch (error) {
    fill(code, h("p.trouble", {}, error.message));
  }
}

function showSeat(console, name, { token }) {
  const note = `Let ${name} scan this, and nobody else: whoever opens it plays as ${name}.`;
  showLink(console, `Seat for ${name}`, publicLink(console.contest, `#resume=${token}`), note);
}

export function showTeam(console, number) {
  const { team, seats } = console.team(number);
  const [name, newcomer] = [nameInput({ value: team }), nameInput()];
  const rename = () => console.act("rename", { number, text: name.value });
  const admit = async () => showSeat(console, newcomer.value, await console.act("admit", { number, text: newcomer.value }));
  const inline = (label, input, verb) => h("div.host-inline", {}, labelled(label, input), h("button", {}, verb));
  open(
    team,
    h("ul.host-players", {}, seats.map((seat) => playerRow(console, number, seat))),
    !console.contest.is_ended && actionForm(admit, inline("A latecomer's name", newcomer, "Let in")),
    actionForm(rename, inline("Team's name", name, "Rename")),
  );
}

function playerRow(console, number, { player, name, here }) {
  const giveBack = () => {
    const work = async () => showSeat(console, name, await console.act("seat", { number, player }));
    askFirst(`Give ${name} a new link?`, "It brings their seat to any phone. The phone that had the seat loses it.", "Make the link", work);
  };
  const remove = () => {
    const work = () => console.act("remove", { number, player });
    askFirst(`Remove ${name}?`, "They lose their seat. The team keeps its progress.", "Remove", work);
  };
  const canMove = console.contest.teams.length > 1;
  return h(
    "li",
    {},
    h("p", {}, name, !here && h("span.trouble", {}, " (away)")),
    button("", "Lost phone", giveBack, { "aria-label": `Lost phone: ${name}` }),
    canMove && button("", "Move", () => showMove(console, number, player, name), { "aria-label": `Move ${name}` }),
    button(".danger", "Remove", remove, { "aria-label": `Remove ${name}` }),
  );
}

function showMove(console, number, player, name) {
  const others = console.contest.teams.filter((team) => team.number !== number).sort((a, b) => a.number - b.number);
  const choice = h("select", { autofocus: true }, others.map((team) => h("option", { value: team.number }, team.team)));
  const move = async () => {
    const { team } = console.team(Number(choice.value));
    await console.act("move", { number, player, text: team });
    console.remark(`Moved ${name} to ${team}.`);
  };
  open(`Move ${name}`, actionForm(move, labelled("To the team", choice), h("button.primary", {}, "Move")));
}
