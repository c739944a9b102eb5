// The pages that a link opens: an invitation, a seat from another device, and a seat that is not this browser's.

import { fill, h } from "./dom.js";
import { say } from "./labels.js";
import { ask } from "./link.js";
import { coverOf, enter, frame, nameField } from "./lobby.js";
import { addSeat, allSeats, playerName } from "./shelf.js";

function otherGames() {
  return h("a.button.quiet", { href: "#" }, say("page-other-games"));
}

/** A page that does one thing at once, and offers to try again if that fails. `act(form)` does it. */
export function showAttempt(page, title, act) {
  const onsubmit = async (event) => {
    event.preventDefault();
    retry.hidden = true;
    await act(form);
    retry.hidden = false;
  };
  const retry = h("button.primary", {}, say("page-try-again"));
  const form = h("form.card", { onsubmit }, h("p.muted", { role: "status" }), h("div.row", {}, retry, otherGames()));
  frame(page, title, null, form);
  form.requestSubmit();
}

/** Watching writes nothing, so there is nothing to ask first. */
export function showInvitationToWatch(page, invite, signal) {
  const watch = async () => addSeat(await ask({ type: "join", invite }));
  showAttempt(page, say("invitation-title"), (form) => enter(form, signal, say("invitation-joining"), watch));
}

export function showSeatLink(page, token, signal) {
  const kept = allSeats().find((seat) => seat.token === token);
  const resume = async () => kept ?? addSeat({ ...(await ask({ type: "resume", token })), token });
  showAttempt(page, say("seat-link-title"), (form) => enter(form, signal, say("match-opening"), resume));
}

export function showInvitationToPlay(page, invite, signal) {
  showAttempt(page, say("invitation-title"), async (form) => {
    const status = fill(form.querySelector("[role=status]"), say("invitation-joining"));
    try {
      const invitation = await ask({ type: "peek", invite });
      if (signal.aborted) return;
      form.replaceWith(invitationForm(invitation, invite, signal));
    } catch (error) {
      fill(status, h("span.trouble", {}, error.message));
    }
  });
}

function invitationForm(invitation, invite, signal) {
  const { title, players, finished } = invitation;
  const held = allSeats().filter((seat) => invite.startsWith(`${seat.match}.`) && seat.name !== null);
  const join = async () => {
    // The match may have ended while this page stood open.
    if ((await ask({ type: "peek", invite })).finished) throw new Error(say("invitation-finished"));
    return addSeat(await ask({ type: "join", invite, name: playerName() || undefined }));
  };
  const onsubmit = (event) => {
    event.preventDefault();
    enter(form, signal, say("invitation-joining"), join);
  };
  const returnTo = (seat) => {
    const onclick = (event) => {
      event.preventDefault();
      location.replace(event.currentTarget.href); // so that the invite does not stay in the history
    };
    return h("a.button.primary", { href: `#seat=${seat.id}`, onclick }, say("invitation-return", seat));
  };

  const ways = () => {
    if (!held.length) return finished ? h("p", {}, say("invitation-finished")) : newSeat("button.primary");
    const another = h("details", {}, h("summary", {}, say("invitation-join-again")), newSeat("button"));
    return [h("p", {}, say("invitation-already-seated")), held.map(returnTo), !finished && another];
  };
  const form = h(
    "form.card.invitation",
    { onsubmit },
    h("img", { src: coverOf(invitation), alt: "" }),
    h("h2", {}, say("invitation-to-play", { host: players[0], title })),
    players.length > 1 && h("p.muted", {}, say("invitation-players", { players })),
    ways(),
    h("p.muted", { role: "status" }),
    otherGames(),
  );
  return form;
}

function newSeat(selector) {
  return h("div.new-seat", {}, nameField(), h(selector, {}, say("invitation-join")));
}

export function showStranger(page) {
  const home = h("div.row", {}, h("a.button.primary", { href: "#" }, say("stranger-see-games")));
  const card = h("div.card", {}, h("p", {}, say("stranger-advice")), home);
  frame(page, say("stranger-title"), say("stranger-reason"), card);
}
