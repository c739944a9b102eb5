// What the pages say for themselves: the labels of a language's `pages.ftl`, filled in.
//
// The server compiles each to a list of parts, as `eventgame/languages/labels.py` describes. One language is in use
// at a time: the browser's outside a match, and the game's inside one.

import bundled from "./bundled-labels.js"; // which the server writes

// British, for lists with no comma before their "and".
const ENGLISH = { locale: "en-GB", labels: bundled.en };

const FUNCTIONS = {
  CAPITAL: (value, locale) => text(value, locale).replace(/[\p{L}\p{N}_]/u, (letter) => letter.toUpperCase()),
  AND: (value, locale) => joined(value, locale, "conjunction", ", "),
  OR: (value, locale) => joined(value, locale, "disjunction", " / "),
  NUMBER: text,
};

let catalogues; // the first that can say a label says it

function baseCode(code) {
  return code.split("-")[0].toLowerCase();
}

/** Speak a language, then its base language, then English. `own` are a game's own labels, which come first. */
export function useLanguage(code = "en", own = {}) {
  const locale = baseCode(code) === "en" ? ENGLISH.locale : code;
  const found = [own, bundled[code], bundled[baseCode(code)]].filter(Boolean);
  catalogues = [...found.map((labels) => ({ locale, labels })), ENGLISH];
  document.documentElement.lang = code;
}

/** Speak the first of the browser's languages that is bundled. */
export function useBrowserLanguage() {
  useLanguage(navigator.languages.find((code) => Object.hasOwn(bundled, baseCode(code))));
}

/** A label, with strings, numbers or lists for its variables. One that no language can say is given as its id. */
export function say(id, variables = {}) {
  for (const { locale, labels } of catalogues) {
    const said = Object.hasOwn(labels, id) ? filled(labels[id], variables, locale) : null;
    if (said !== null) return said;
  }
  return id;
}

/** The words for an `error` that may have come before the server knew the player's language. */
export function sayError({ code, message }) {
  return Object.hasOwn(ENGLISH.labels, `error-${code}`) ? say(`error-${code}`) : message;
}

/** Null if the label needs a variable or a function that there is not. */
function filled(parts, variables, locale) {
  const pieces = parts.map((part) => {
    if (typeof part === "string") return part;
    const value = variables[part.variable];
    if (part.variants) return filled(variantFor(part, value, locale), variables, locale);
    const format = part.function ? FUNCTIONS[part.function] : text;
    return value === undefined || !format ? null : format(value, locale);
  });
  return pieces.includes(null) ? null : pieces.join("");
}

function variantFor({ variants, default: fallback }, value, locale) {
  const category = typeof value === "number" && new Intl.PluralRules([locale, ENGLISH.locale]).select(value);
  return variants[[value, category, fallback].find((key) => Object.hasOwn(variants, key))];
}

function text(value, locale) {
  if (typeof value === "number") return value.toLocaleString([locale, ENGLISH.locale], { useGrouping: "always" });
  return [value].flat().join(", ");
}

/** In a language that the browser does not know, the `mark` joins the entries. */
function joined(value, locale, type, mark) {
  const entries = [value].flat().map(String);
  const isKnown = Intl.ListFormat.supportedLocalesOf(locale).length > 0;
  return isKnown ? new Intl.ListFormat(locale, { type }).format(entries) : entries.join(mark);
}

useBrowserLanguage();
