// The choice of a theme, among those that the server offers. The first is its default.

import { h } from "../dom.js";
import { say } from "../labels.js";
import { ask } from "../link.js";

export function themesOf(game) {
  return game.choices?.theme ?? [];
}

export function chosenTheme(game, form) {
  const themes = themesOf(game);
  return themes.find(({ id }) => id === form.elements.theme?.value) ?? themes[0];
}

/** The field, or nothing if there is no choice to make. `onChoose` is given the theme. */
export function themeChoice(game, onChoose) {
  const themes = themesOf(game);
  if (themes.length < 2) return null;
  // Two files that are based on one theme have its title, unless they say otherwise.
  const isShared = (theme) => themes.some((other) => other !== theme && other.title === theme.title);
  const label = (theme) => (isShared(theme) ? `${theme.title} (${theme.id})` : theme.title);
  const onchange = ({ target }) => onChoose(themes[target.selectedIndex]);
  const options = themes.map((theme) => h("option", { value: theme.id }, label(theme)));
  const select = h("select", { name: "theme", onchange }, options);
  return h("label.theme-choice", {}, h("span", {}, say("mystery-theme")), select);
}

/**
 * The options nearest to a finished case's that the server will take. A save outlives the server that made it, and
 * this one may offer other themes.
 */
export async function nearestOffered({ tier, theme }) {
  const { games } = await ask({ type: "games" });
  const themes = games.filter(({ id }) => id === "mystery").flatMap(themesOf);
  const offered = themes.find(({ id }) => id === theme) ?? themes[0];
  if (!offered) return { tier };
  return { tier: offered.tiers.includes(tier) ? tier : offered.tiers.at(-1), theme: offered.id };
}
