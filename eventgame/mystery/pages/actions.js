// Rules, Hint and Accuse. On a short phone they take the title's place in the bar, and leave their row to the plan.

import { h } from "../dom.js";

const SHORT_PHONE = "(max-height: 40rem) and (max-width: 34.99rem)";

export class Actions {
  inBar = h("div.bar-actions");
  below = h("div.actions");
  #buttons;

  /** `onMove` is told whether the buttons are in the bar. A contest's bar is full, so there `canUseBar` is false. */
  constructor(buttons, { canUseBar, signal, onMove }) {
    this.#buttons = buttons;
    const screen = matchMedia(SHORT_PHONE);
    const arrange = () => {
      const isInBar = canUseBar && screen.matches;
      (isInBar ? this.inBar : this.below).append(...buttons);
      onMove(isInBar);
    };
    screen.addEventListener("change", arrange, { signal });
    arrange();
  }

  draw(isSolved) {
    for (const each of this.#buttons) each.hidden = each.matches(isSolved ? ".move" : ".solution");
  }
}
