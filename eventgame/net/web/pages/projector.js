// What the whole room sees: how to join, who has joined, the countdown and the leaderboard, in the game's language.

import { fill, h } from "./dom.js";
import { HostLink } from "./host-link.js";
import { ContestClock, clockText, loadStyles, part, publicLink, qrCodePart, setText, shortAddress } from "./hosting.js";
import { say, useLanguage } from "./labels.js";

await loadStyles("projector.css");

// More than this cannot be read from the back row, so they are shown a screenful at a time.
const TEAMS_A_SCREEN = 30;
const SCREEN_MS = 8000;

function joinedRow({ team, players }) {
  return h("li", {}, h("strong", {}, team), h("span.board-players", {}, players.join(", ")));
}

function rankedRow({ rank, team, score, done, hasWon }) {
  const cells = [h("span.board-rank", {}, rank), h("strong", {}, team), h("span.board-score", {}, score)];
  return h(hasWon ? "li.has-won" : "li", { "--done": done }, cells);
}

function standing({ rank, team, outcome, seconds, steps, of_steps }) {
  const hasWon = outcome === "won";
  let score = of_steps ? `${steps}/${of_steps}` : say(outcome === "playing" ? "projector-playing" : "projector-finished");
  if (hasWon) score = `★ ${clockText(seconds)}`;
  return { rank, team, score, hasWon, done: hasWon ? 1 : steps / (of_steps || 1) };
}

function board(isWaiting, rows, total) {
  if (total === 0) return h("p.board-empty", {}, say("projector-no-teams"));
  const slots = Math.min(total, TEAMS_A_SCREEN);
  const columns = Math.ceil(slots / (isWaiting ? 10 : slots > 10 ? 15 : 10));
  const shape = { "--columns": columns, "--rows": Math.max(6, Math.ceil(slots / columns)) };
  return isWaiting ? h("ul.board-joined", shape, rows.map(joinedRow)) : h("ol.board-ranked", shape, rows.map(rankedRow));
}

function joining(address, code) {
  return [
    h("p", {}, say("projector-go-to")),
    h("p.projector-address", { "--letters": address.length }, address),
    h("p", {}, say("projector-type-code")),
    h("p.projector-code", {}, code),
  ];
}

function phaseText({ phase, left_ms }) {
  if (phase === "over") return say(left_ms === 0 ? "projector-time-up" : "projector-ended");
  return phase === "running" ? "" : say(phase === "paused" ? "projector-paused" : "projector-waiting");
}

export function show(page, key, signal) {
  const clock = new ContestClock(say("projector-time-left"), signal);
  const [heading, phase] = [h("h1", { tabindex: -1 }, say("match-connecting")), h("p.projector-phase", { role: "status" })];
  const [steps, qr, teams, caption] = [h("div"), h("div.qr-code.projector-qr-code"), h("div.board"), h("h2")];
  const [join, trouble] = [h("div.projector-join", {}, steps, qr), h("p.projector-away", { role: "alert" })];
  const side = h("div.projector-side", {}, clock.element, phase, join);
  const main = h("main.projector", {}, side, h("section", {}, h("header", {}, heading, caption), teams), trouble);
  fill(page, main);
  const [drawJoining, drawBoard, drawQrCode] = [part(steps, joining), part(teams, board), qrCodePart(qr)];

  const answer = (contest) => {
    if (document.documentElement.lang !== contest.language) useLanguage(contest.language);
    const [isWaiting, total] = [contest.phase === "waiting", contest.teams.length];
    const screens = Math.max(1, Math.ceil(total / TEAMS_A_SCREEN));
    const screen = Math.floor(performance.now() / SCREEN_MS) % screens;
    const shown = contest.teams.slice(screen * TEAMS_A_SCREEN, (screen + 1) * TEAMS_A_SCREEN);
    const name = isWaiting ? say("projector-teams", { count: total }) : say("projector-leaderboard");
    document.title = contest.title;
    main.dataset.phase = contest.phase;
    join.hidden = contest.phase === "over";
    clock.element.ariaLabel = say("projector-time-left");
    clock.set(contest);
    setText(trouble, "");
    setText(heading, contest.title);
    setText(phase, phaseText(contest));
    setText(caption, screens > 1 ? `${name} (${screen + 1}/${screens})` : name);
    drawJoining(shortAddress(publicLink(contest)), contest.code);
    drawBoard(isWaiting, isWaiting ? shown : shown.map(standing), total);
    drawQrCode(link, publicLink(contest, `#code=${contest.code}`));
  };
  const away = () => setText(trouble, say("projector-away"));
  const gone = () => fill(page, h("main.projector.is-gone", {}, h("h1", { tabindex: -1 }, say("projector-gone"))));
  const link = new HostLink({ type: "projector", key }, { answer, away, gone }, signal);
}
