// The mystery's card on the front page.

import { fill, h } from "../dom.js";
import { say } from "../labels.js";
import { chosenTheme, nearestOffered, themeChoice, themesOf } from "./themes.js";

const TIERS = ["easy", "medium", "hard", "expert"];

export const blurb = say("mystery-blurb");

/** A written case has no options. */
export function startForm(game) {
  if (game.id !== "mystery") return null;
  const tiers = tierChoice();
  const allowTiers = (theme) => allowOnly(tiers, theme?.tiers ?? TIERS);
  allowTiers(themesOf(game)[0]);
  return {
    fields: [themeChoice(game, allowTiers), tiers],
    looks: (form) => chosenTheme(game, form),
    buttons: [
      h("button.primary", {}, say("mystery-new-case")),
      h("button", { name: "daily" }, say("mystery-daily-case")),
      h("button", { name: "lesson" }, say("mystery-lesson")),
    ],
    waiting: say("mystery-starting"),
    options: (form, pressed) => ({
      ...(pressed?.name === "lesson" ? { lesson: true } : { tier: form.elements.tier.value }),
      ...(pressed?.name === "daily" && { daily: true }),
      ...(form.elements.theme?.selectedIndex > 0 && { theme: form.elements.theme.value }),
    }),
    // The server's day is that of UTC.
    matchKey: ({ tier, daily, theme = themesOf(game)[0]?.id }) =>
      daily && `${theme} ${tier} ${new Date().toISOString().slice(0, 10)}`,
  };
}

/** Another case of the same theme and tier, or an easy one after the first case. A written case has no options. */
export function optionsToPlayAgain(_, view) {
  return view?.theme ? nearestOffered({ tier: view.tier ?? "easy", theme: view.theme }) : undefined;
}

/** A theme with a short list of names has too few for the larger boards. */
function allowOnly(tiers, allowed) {
  const inputs = [...tiers.querySelectorAll("input")];
  for (const input of inputs) input.disabled = !allowed.includes(input.value);
  if (inputs.some((input) => input.checked && input.disabled)) inputs.findLast((input) => !input.disabled).click();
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
