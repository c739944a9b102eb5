// Who is in the match, and the links that let others in.

import { button, fill, h, icon, openDialog } from "./dom.js";
import { say } from "./labels.js";

export class Company {
  element = button(".company", "", () => this.#open(), { hidden: true });
  #list = h("ul.people");
  #player = null;
  #invites = null;

  welcome(message) {
    this.#player = message.player;
    this.#invites = message.invites ?? null;
    this.element.hidden = false;
    this.presence(message);
  }

  presence({ players = [], watchers = 0 }) {
    const count = players.filter((each) => each.here).length + watchers;
    const label = [this.#invites && say("people-invite"), (count > 1 || !this.#invites) && say("people-count", { count })].filter(Boolean);
    fill(this.element, icon("people"), label.join(" · "));
    const rows = players.map(({ player, name, here }) => {
      const state = say(player === this.#player ? "people-you" : here ? "people-here" : "people-away");
      return h(here ? "li.here" : "li", {}, h("bdi", {}, name), " ", h("small", {}, state));
    });
    fill(this.#list, rows, watchers > 0 && h("li.here", {}, say("people-watching", { count: watchers })));
  }

  #open() {
    const links = this.#invites
      ? ["play", "watch"].map((purpose) => inviteLink(purpose, this.#invites[purpose]))
      : h("p.muted", {}, say("people-cannot-invite"));
    openDialog("", say("people-title"), this.#list, links);
  }
}

function inviteLink(purpose, invite) {
  const [label, meaning] = [say(`link-${purpose}`), say(`link-${purpose}-note`)];
  const value = new URL(`#${purpose}=${invite}`, location.href).href;
  const input = h("input", { id: `invite-${purpose}`, readonly: true, value, onfocus: () => input.select() });
  const note = h("p.muted", { role: "status" }, meaning);
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(value);
      fill(note, say("link-copied"));
    } catch {
      input.focus(); // without TLS, only localhost has a clipboard
      fill(note, say("link-selected"));
    }
  };
  const row = h("div.row", {}, input, button("", say("link-copy"), copy, { "aria-label": say(`link-${purpose}-copy`) }));
  return h("div.invite", {}, h("label", { for: input.id }, label), row, note);
}
