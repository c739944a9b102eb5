// The mystery's card on the front page.

import { capital, fill, h } from "../dom.js";

const TIERS = {
  easy: "Six by six. Each witness says where they stood.",
  medium: "Seven by seven. They speak of one another.",
  hard: "Eight by eight. One of them is lying.",
  expert: "Nine by nine. A liar, and only one firm fact.",
};

export const blurb = "Work out from the testimony where everyone stood, and so who was alone with the victim.";

/** A written case has no options. */
export function startForm(game) {
  if (game.id !== "mystery") return null;
  return {
    fields: tierChoice(),
    buttons: [h("button.primary", {}, "New case"), h("button", { name: "daily" }, "Today’s case")],
    waiting: "Taking statements…",
    options: (form, pressed) => ({ tier: form.elements.tier.value, ...(pressed?.name === "daily" && { daily: true }) }),
  };
}

/** Another case of the same tier. */
export function optionsToPlayAgain(options) {
  return options?.tier && { tier: options.tier };
}

function tierChoice() {
  const note = h("p.muted", { "aria-live": "polite" }, TIERS.easy);
  const choices = Object.keys(TIERS).map((tier) => {
    const onchange = () => fill(note, TIERS[tier]);
    const input = h("input", { type: "radio", name: "tier", value: tier, checked: tier === "easy", onchange });
    return h("label", {}, input, h("span", {}, capital(tier)));
  });
  return h("fieldset", {}, h("legend.unseen", {}, "Difficulty"), h("div.segments", {}, choices), note);
}
