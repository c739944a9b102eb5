// Takes the place of the server's `company.js`. Nobody can be invited here, so its button gives the player their save.

import { button, h, icon, openDialog } from "./dom.js";
import { game } from "./game.js";
import { say } from "./labels.js";
import { isStored, logOf } from "./logs.js";

// Long enough for any browser to have begun the download.
const ADDRESS_LIFE_MS = 60_000;

export class Company {
  element = button(".company", [icon("save"), h("span", {}, say("saves-title"))], () => this.#open());
  #match;

  constructor(seat) {
    this.#match = seat.match;
  }

  welcome() {}

  presence() {}

  #open() {
    const download = button(".primary", say("saves-download"), () => this.#download());
    const text = say(isStored(this.#match) ? "saves-kept" : "saves-not-kept");
    openDialog("", say("saves-title"), h("p", {}, text), h("div.row", {}, download));
  }

  async #download() {
    const href = URL.createObjectURL(await logOf(game.listing.id, this.#match));
    h("a", { href, download: `${game.listing.id}-${this.#match}.msgpack` }).click();
    setTimeout(() => URL.revokeObjectURL(href), ADDRESS_LIFE_MS);
  }
}
