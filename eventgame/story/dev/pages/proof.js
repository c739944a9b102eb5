// The proof's verdict and findings.

import { button, capital, h } from "../dom.js";
import { counted, redraw } from "./parts.js";

const LABELS = { finding: "", warning: "warning: ", waived: "waived: " };

export class Proof {
  element = h("div.proof");
  #send;

  constructor(send) {
    this.#send = send;
  }

  draw({ proof, edition, problems }) {
    const isOld = problems.length > 0;
    redraw(this.element, [proof, edition, isOld], () => [
      isOld && h("p.out-of-date", {}, "This is about the last good edition, and not the file as it is now."),
      proof ? this.#report(proof, edition) : h("p.verdict", {}, "Proving…"),
    ]);
  }

  #report({ verdict, summary, findings, can_be_won: canBeWon }, edition) {
    const win = () => this.#send({ type: "solution", edition });
    return [
      h("p.verdict", { "data-verdict": verdict }, capital(summary)),
      findings.length > 0 &&
        h(
          "ul.findings",
          {},
          findings.map((each, index) => this.#finding(each, index, edition)),
        ),
      canBeWon && button("", "Play a winning walk", win, { "data-key": "win" }),
    ];
  }

  #finding({ sort, name, line, message, advice, waiver, trace }, index, edition) {
    const play = () => this.#send({ type: "finding", edition, index });
    const about = { "data-key": name, "aria-describedby": `finding-${index}` };
    const steps = h(
      "ol.trace",
      {},
      trace.map((command) => h("li", {}, command)),
    );
    return h(
      `li.card.${sort}`,
      {},
      h("h2", { id: `finding-${index}` }, LABELS[sort], name, " ", h("span.line", {}, `line ${line}`)),
      h("p", {}, capital(message)),
      h("p.muted", {}, waiver ? `Waived because: ${waiver}` : advice),
      (sort === "finding" || trace.length > 0) &&
        button(sort === "finding" ? ".primary" : "", "Play up to it", play, about),
      trace.length > 0 && h("details", {}, h("summary", {}, counted(trace.length, "command")), steps),
    );
  }
}

/** What the proof's tab shows of it. */
export function proofMark({ proof, problems }) {
  if (problems.length) return { sign: "?", meaning: "out of date", tone: "idle" };
  if (!proof) return { sign: "…", meaning: "under way", tone: "idle" };
  const faults = proof.findings.filter(({ sort }) => sort === "finding").length;
  if (faults) return { sign: faults, meaning: counted(faults, "finding"), tone: "bad" };
  const isProved = proof.verdict === "proved";
  return { sign: isProved ? "✓" : "?", meaning: proof.verdict, tone: isProved ? "good" : "idle" };
}
