// Who is in the match, and the links that let others in.

import { button, fill, h, icon, openDialog } from "./dom.js";
import { say } from "./labels.js";
import { localWarning, shareLink } from "./share.js";

export class Company {
  element = button(".company", "", () => this.#open(), { hidden: true });
  #list = h("ul.people");
  #player = null;
  #token = null;
  #invites = null;

  welcome(message) {
    this.#player = message.player;
    this.#token = message.token;
    this.#invites = message.invites ? { play: message.invites.play, watch: message.invites.watch } : null;
    this.element.hidden = false;
  }

  presence({ players = [], watchers = 0 }) {
    const count = players.filter((each) => each.here).length + watchers;
    const label = [
      this.#invites && say("people-invite"),
      (count > 1 || !this.#invites) && say("people-count", { count }),
    ].filter(Boolean);
    fill(this.element, icon("people"), h("span", {}, label.join(" · ")));
    const rows = players.map(({ player, name, here }) => {
      const state = say(player === this.#player ? "people-you" : here ? "people-here" : "people-away");
      return h(here ? "li.here" : "li", {}, h("bdi", {}, name), " ", h("small", {}, state));
    });
    fill(this.#list, rows, watchers > 0 && h("li.here", {}, say("people-watching", { count: watchers })));
  }

  #open() {
    const secrets = { ...this.#invites, ...(this.#player !== null && { resume: this.#token }) };
    const links = Object.entries(secrets).map(([purpose, secret]) => shareLink(purpose, secret));
    const cannotInvite = !this.#invites && h("p.muted", {}, say("people-cannot-invite"));
    openDialog(
      ".company-dialog",
      say("people-title"),
      this.#list,
      cannotInvite,
      links.length > 0 && localWarning(),
      links,
    );
  }
}
