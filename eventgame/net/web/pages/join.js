// The way into a contest: the home page's box for a code, and the page on which a team is picked or made.

import { fill, h, keepingFocus } from "./dom.js";
import { showAttempt } from "./invitation.js";
import { say } from "./labels.js";
import { ask } from "./link.js";
import { coverOf, enter, nameField } from "./lobby.js";
import { addSeat, allSeats, playerName } from "./shelf.js";

const REFRESH_MS = 3000;
const NOT_BLANK = ".*\\S.*";

/** Case, spaces and dashes in a code make no difference. */
function plainCode(code) {
  return code.toUpperCase().replace(/%20|[\s-]/g, "");
}

function seatIn(code) {
  return allSeats().find((seat) => seat.code === code);
}

export function codeBox() {
  const input = h("input", {
    id: "contest-code",
    required: true,
    pattern: NOT_BLANK,
    maxlength: 20,
    autocapitalize: "characters",
    spellcheck: "false",
    enterkeyhint: "go",
  });
  const onsubmit = (event) => {
    event.preventDefault();
    const wanted = `#code=${encodeURIComponent(plainCode(input.value))}`;
    if (location.hash === wanted) location.reload();
    else location.assign(wanted);
  };
  const label = h("label", { for: input.id }, say("join-have-code"));
  return h("form.code-box", { onsubmit, autocomplete: "off" }, label, input, h("button", {}, say("join-go")));
}

export function showJoin(page, typed, signal) {
  const code = plainCode(typed);
  showAttempt(page, say("join-title"), async (form) => {
    if (seatIn(code)) return location.replace(`#seat=${seatIn(code).id}`);
    const status = fill(form.querySelector("[role=status]"), say("invitation-joining"));
    try {
      const invitation = await ask({ type: "peek_contest", code });
      if (!signal.aborted) form.replaceWith(new JoinForm(invitation, code, signal).element);
    } catch (error) {
      if (error.cause?.code !== "bad-invite") return fill(status, h("span.trouble", {}, error.message));
      form.replaceWith(h("div.card", {}, h("p.trouble", { role: "alert" }, say("join-bad-code")), codeBox()));
    }
  });
}

class JoinForm {
  #code;
  #signal;
  #teams = h("div.team-choices");
  #newLabel = h("span");
  #newTeam = h("input", { maxlength: 64, pattern: NOT_BLANK, oninput: () => this.#pick(null) });
  #note = h("p.muted");
  #picked = null; // the name of a team on the list
  #shown = null;

  constructor(invitation, code, signal) {
    this.#code = code;
    this.#signal = signal;
    const name = nameField();
    Object.assign(name.querySelector("input"), { required: true, pattern: NOT_BLANK });
    const onsubmit = (event) => {
      event.preventDefault();
      enter(this.element, signal, say("invitation-joining"), () => this.#join());
    };
    this.element = h(
      "form.card.invitation.join",
      { onsubmit, autocomplete: "off" },
      h("img", { src: coverOf(invitation), alt: "" }),
      h("h2", { lang: invitation.language }, invitation.title),
      name,
      h(
        "fieldset",
        {},
        h("legend.label", {}, say("contest-your-team")),
        this.#teams,
        h("label.new-team", {}, this.#newLabel, this.#newTeam),
        this.#note,
      ),
      h("button.primary", {}, say("join-team")),
      h("p.muted", { role: "status" }),
    );
    this.#draw(invitation);
    this.#keepFresh();
  }

  /** Friends make their teams while this page stands open. */
  async #keepFresh() {
    while (true) {
      await new Promise((resolve) => setTimeout(resolve, REFRESH_MS));
      if (this.#signal.aborted) return;
      try {
        if (!document.hidden) this.#draw(await ask({ type: "peek_contest", code: this.#code }));
      } catch (error) {
        if (error.cause?.code === "bad-invite") return;
      }
    }
  }

  #draw({ phase, teams }) {
    const wanted = JSON.stringify([phase, teams]);
    if (wanted === this.#shown) return;
    this.#shown = wanted;
    const choice = ({ team, players, full }) => {
      const radio = h("input", { type: "radio", name: "team", value: team, disabled: full, "data-key": team });
      radio.addEventListener("change", () => this.#pick(team));
      const note = full ? say("join-full") : say("join-players", { count: players });
      return h("label", {}, radio, h("bdi", {}, team), " ", h("small", {}, note));
    };
    keepingFocus(this.#teams, () => fill(this.#teams, teams.map(choice)), this.#newTeam);
    fill(this.#newLabel, teams.length ? say("join-or-new-team") : say("join-new-team"));
    fill(this.#note, phase !== "waiting" && say("join-begun"));
    this.#pick(teams.some(({ team, full }) => team === this.#picked && !full) ? this.#picked : null);
  }

  #pick(team) {
    this.#picked = team;
    for (const radio of this.#teams.querySelectorAll("input")) radio.checked = radio.value === team;
    this.#newTeam.required = team === null;
    if (team !== null) this.#newTeam.value = "";
  }

  async #join() {
    const [code, team] = [this.#code, this.#picked ?? this.#newTeam.value.trim()];
    try {
      // Another tab may have joined since this page was opened.
      return seatIn(code) ?? addSeat(await ask({ type: "join_team", code, team, name: playerName() }), { code });
    } catch (error) {
      if (error.cause?.code === "match-full") throw new Error(say("join-team-full"));
      if (error.cause?.code !== "bad-invite") throw error;
      const isOpen = await ask({ type: "peek_contest", code }).catch(() => null);
      throw new Error(isOpen ? say("join-team-playing") : say("join-bad-code"));
    }
  }
}
