// Who is in the match, and the links that let others in.

import { button, fill, h, icon, openDialog } from "./dom.js";

const LINKS = {
  play: ["Link to play", "Whoever opens it gets a seat of their own in this game."],
  watch: ["Link to watch", "Whoever opens it sees every move, and can make none."],
};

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
    const label = [this.#invites && "Invite", (count > 1 || !this.#invites) && `${count} here`].filter(Boolean);
    fill(this.element, icon("people"), label.join(" · "));
    const rows = players.map(({ player, name, here }) => {
      const state = player === this.#player ? "you" : here ? "here" : "away";
      return h(here ? "li.here" : "li", {}, h("bdi", {}, name), " ", h("small", {}, state));
    });
    fill(this.#list, rows, watchers > 0 && h("li.here", {}, `${watchers} watching`));
  }

  #open() {
    const links = this.#invites
      ? Object.keys(LINKS).map((purpose) => inviteLink(purpose, this.#invites[purpose]))
      : h("p.muted", {}, "Only the player who started the match can invite others.");
    openDialog("", "In this match", this.#list, links);
  }
}

function inviteLink(purpose, invite) {
  const [label, meaning] = LINKS[purpose];
  const value = new URL(`#${purpose}=${invite}`, location.href).href;
  const input = h("input", { id: `invite-${purpose}`, readonly: true, value, onfocus: () => input.select() });
  const note = h("p.muted", { role: "status" }, meaning);
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(value);
      fill(note, `Copied. ${meaning}`);
    } catch {
      input.focus(); // without TLS, only localhost has a clipboard
      fill(note, "The link is selected: copy it from there.");
    }
  };
  const row = h("div.row", {}, input, button("", "Copy", copy, { "aria-label": `Copy the ${label.toLowerCase()}` }));
  return h("div.invite", {}, h("label", { for: input.id }, label), row, note);
}
