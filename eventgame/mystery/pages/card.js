// The mystery's card on the front page.

import { fill, h } from "../dom.js";
import { say } from "../labels.js";

const TIERS = ["easy", "medium", "hard", "expert"];

export const blurb = say("mystery-blurb");

/** A written case has no options. */
export function startForm(game) {
  if (game.id !== "mystery") return null;
  return {
    fields: tierChoice(),
    buttons: [
      h("button.primary", {}, say("mystery-new-case")),
      h("button", { name: "daily" }, say("mystery-daily-case")),
      h("button", { name: "lesson" }, say("mystery-lesson")),
    ],
    waiting: say("mystery-starting"),
    options: (form, pressed) =>
      pressed?.name === "lesson"
        ? { lesson: true }
        : { tier: form.elements.tier.value, ...(pressed?.name === "daily" && { daily: true }) },
    // The server's day is that of UTC.
    matchKey: ({ tier, daily }) => daily && `${tier} ${new Date().toISOString().slice(0, 10)}`,
  };
}

/** Another case of the same tier, or an easy one after the first case. An invited player has only the view. */
export function optionsToPlayAgain(options, view) {
  const tier = view?.tier ?? options?.tier;
  return tier ? { tier } : undefined;
}

function tierChoice() {
  const note = h("p.muted", { "aria-live": "polite" }, say("mystery-tier-note", { tier: "easy" }));
  const choices = TIERS.map((tier) => {
    const onchange = () => fill(note, say("mystery-tier-note", { tier }));
    const input = h("input", { type: "radio", name: "tier", value: tier, checked: tier === "easy", onchange });
    return h("label", {}, input, h("span", {}, say("mystery-tier", { tier })));
  });
  return h("fieldset", {}, h("legend.unseen", {}, say("mystery-difficulty")), h("div.segments", {}, choices), note);
}
