// The console's dialogs. `number` is a team's, which a rename does not change; where it is optional, none means all teams.

import { button, fill, h, openDialog } from "./dom.js";
import { askQrCode, publicLink } from "./hosting.js";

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
  const dialog = openDialog(".host-dialog", title, children);
  dialog.addEventListener("close", () => {
    const isOpenerGone = document.activeElement === document.body;
    if (isOpenerGone) document.querySelector("h1")?.focus({ preventScroll: true });
  });
  return dialog;
}

export function askFirst(question, consequence, label, work) {
  const cancel = button("", "Cancel", () => dialog.close(), { autofocus: true });
  const buttons = h("div.row", {}, h("button.danger", {}, label), cancel);
  const dialog = open(question, actionForm(work, h("p", {}, consequence), buttons));
}

export function showMessage(host, number) {
  const [whom, draft] = [host.team(number)?.team ?? "all teams", `${host.contest.code} ${number}`];
  const oninput = () => drafts.set(draft, input.value);
  const input = h("input", { required: true, maxlength: 500, autocomplete: "off", autofocus: true, value: drafts.get(draft), oninput });
  const send = async () => {
    await host.act("say", { number, text: input.value });
    drafts.delete(draft);
    host.remark(`Message sent to ${whom}.`);
  };
  open(`Message to ${whom}`, actionForm(send, labelled("Message", input), h("button.primary", {}, "Send")));
}

export function showMoreTime(host, number) {
  const whom = host.team(number)?.team ?? "all teams";
  const extend = async (minutes) => {
    await host.act("extend", { number, milliseconds: Math.round(minutes * 60_000) });
    host.remark(`Added ${minutes} min for ${whom}.`);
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
export async function showLink(host, title, value, note) {
  const input = h("input", { readonly: true, value, onfocus: () => input.select() });
  const [code, status] = [h("div.qr-code.host-qr-code"), h("p.muted", { role: "status" }, note)];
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
    fill(code, await askQrCode(host.link, value));
  } catch (error) {
    fill(code, h("p.trouble", {}, error.message));
  }
}

function showSeat(host, name, { token }) {
  const note = `Let ${name} scan this, and nobody else: whoever opens it plays as ${name}.`;
  showLink(host, `Seat for ${name}`, publicLink(host.contest, `#resume=${token}`), note);
}

export function showTeam(host, number) {
  const { team, seats } = host.team(number);
  const [name, newcomer] = [nameInput({ value: team }), nameInput()];
  const rename = () => host.act("rename", { number, text: name.value });
  const admit = async () => showSeat(host, newcomer.value, await host.act("admit", { number, text: newcomer.value }));
  const inline = (label, input, verb) => h("div.host-inline", {}, labelled(label, input), h("button", {}, verb));
  open(
    team,
    h("ul.host-players", {}, seats.map((seat) => playerRow(host, number, seat))),
    !host.contest.is_ended && actionForm(admit, inline("A latecomer's name", newcomer, "Let in")),
    actionForm(rename, inline("Team's name", name, "Rename")),
  );
}

function playerRow(host, number, { player, name, here }) {
  const giveBack = () => {
    const work = async () => showSeat(host, name, await host.act("seat", { number, player }));
    askFirst(`Give ${name} a new link?`, "It brings their seat to any phone. The phone that had the seat loses it.", "Make the link", work);
  };
  const remove = () => {
    const work = () => host.act("remove", { number, player });
    askFirst(`Remove ${name}?`, "They lose their seat. The team keeps its progress.", "Remove", work);
  };
  const canMove = host.contest.teams.length > 1;
  return h(
    "li",
    {},
    h("p", {}, name, !here && h("span.trouble", {}, " (away)")),
    button("", "Lost phone", giveBack, { "aria-label": `Lost phone: ${name}` }),
    canMove && button("", "Move", () => showMove(host, number, player, name), { "aria-label": `Move ${name}` }),
    button(".danger", "Remove", remove, { "aria-label": `Remove ${name}` }),
  );
}

function showMove(host, number, player, name) {
  const others = host.contest.teams.filter((team) => team.number !== number).sort((a, b) => a.number - b.number);
  const choice = h("select", { autofocus: true }, others.map((team) => h("option", { value: team.number }, team.team)));
  const move = async () => {
    const { team } = host.team(Number(choice.value));
    await host.act("move", { number, player, text: team });
    host.remark(`Moved ${name} to ${team}.`);
  };
  open(`Move ${name}`, actionForm(move, labelled("To the team", choice), h("button.primary", {}, "Move")));
}
