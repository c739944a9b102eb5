// The first page of an exported game: its cover and intro, which need no engine, and this browser's saves of it.

import { button, fill, h, openDialog } from "./dom.js";
import { progress } from "./engine.js";
import { game } from "./game.js";
import { gameCard } from "./home.js";
import { say } from "./labels.js";
import { adopt, deleteMatch } from "./link.js";
import { enter } from "./lobby.js";
import { storedMatches } from "./logs.js";
import { seatList } from "./seats.js";
import { addSeat, allSeats, findSeat, forgetSeat, seatId, updateSeat } from "./shelf.js";

// Some hundreds of thousands of moves.
const MOST_SAVE_BYTES = 32 * 1024 * 1024;
const { listing } = game;

/** Other exported games on the same host share its storage. A server's token is more than a match's id. */
export function isOurs(seat) {
  return seat.game === listing.id && seat.token === seat.match;
}

const SAVES = {
  seats: () => allSeats().filter(isOurs),
  warning: "saves-forget-warning",
  forget(seat) {
    forgetSeat(seat);
    deleteMatch(seat.match);
  },
};

export function showTitlePage(page, signal) {
  document.title = listing.title;
  const card = gameCard(listing, signal, "h1");
  if (!listing.blurb) card.querySelector(".blurb")?.remove(); // a kind's own may speak of playing with friends
  progress.ariaLabel = say("export-loading");
  card.append(progress);
  const paragraphs = game.intro.split(/\n{2,}/).map((text) => h("p", {}, text));
  const intro = game.intro && h("div.intro", {}, paragraphs);
  const [saves, finished] = [seatList(false, SAVES), seatList(true, SAVES)];
  fill(page, h("main.home.title-page", {}, saves, card, intro, finished, footer(signal)));
  findLostSeats().then((isAny) => isAny && saves.replaceWith(seatList(false, SAVES)));
}

/** The log is the save. A seat only lists it, and is kept in another part of the browser's storage. */
async function findLostSeats() {
  const lost = [...(await storedMatches(listing.id))]
    .map(([match, seq]) => ({ id: seatId({ match, player: 1 }), match, token: match, seq }))
    .filter(({ id }) => !findSeat(id));
  for (const seat of lost) updateSeat(seat, { game: listing.id, title: listing.title, name: "", at: Date.now() });
  return lost.length > 0;
}

function footer(signal) {
  const load = async (file) => {
    if (file.size > MOST_SAVE_BYTES) throw new Error(say("saves-too-large"));
    return addSeat(await adopt(new Uint8Array(await file.arrayBuffer())));
  };
  const onchange = () => {
    const [file] = chooser.files;
    chooser.value = "";
    if (file) enter(element, signal, say("home-starting"), () => load(file));
  };
  const chooser = h("input", { type: "file", hidden: true, onchange });
  const licences = () => openDialog("", say("export-licences"), h("p.licences", { lang: "en" }, game.notices));
  const buttons = [
    button("", say("saves-load"), () => chooser.click()),
    button(".quiet", say("export-licences"), licences),
  ];
  const element = h("div.title-footer", {}, h("div.row", {}, buttons), h("p.muted", { role: "status" }), chooser);
  return element;
}
