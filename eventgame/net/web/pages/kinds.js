// Each kind's `page.js`, by the kind's name. docs/presentation.md says what one may export.

import installed from "./installed.js"; // which the server writes

async function load(kind) {
  try {
    return [[kind, await import(`./${kind}/page.js`)]];
  } catch (error) {
    console.error(`The page of the kind "${kind}" does not load, so its games are shown as text.`, error);
    return [];
  }
}

export const kinds = new Map((await Promise.all(installed.map(load))).flat());
