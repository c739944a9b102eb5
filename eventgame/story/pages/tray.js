// The lists of exits, things in reach and things held. Everything in the picture is here too, by name.

import { button, fill, h } from "../dom.js";
import { say } from "../labels.js";
import { markingMore, watchLayout } from "../scrolling.js";
import { exitSign } from "./directions.js";
import { fillIfChanged, thingLabel } from "./parts.js";
import { commandFor, isCarried } from "./things.js";
import { verbLabel } from "./verbs.js";

function shelf(name, title) {
  const chips = markingMore(h("div.chips"));
  const heading = h("div.shelf-head", {}, h("h3.label", {}, title), unfoldButton(chips, countAboveAndBelow));
  return h(`div.shelf.${name}`, { role: "group", "aria-label": title }, heading, chips);
}

function chipBoxes(list) {
  return [...list.querySelectorAll(".chip")].map((chip) => chip.getBoundingClientRect());
}

function countAboveAndBelow(list) {
  const { top, bottom } = list.getBoundingClientRect();
  return chipBoxes(list).filter((box) => box.top < top - 1 || box.bottom > bottom + 1).length;
}

/** In a row that scrolls sideways, and has `unfold` lying over its right end. */
function countToEitherSide(row, unfold) {
  if (row.scrollWidth - unfold.offsetWidth <= row.clientWidth) return 0;
  const { left, right } = row.getBoundingClientRect();
  return chipBoxes(row).filter((box) => box.left < left - 1 || box.right > right - unfold.offsetWidth + 1).length;
}

/** While a list has more buttons than room, this says how many are out of sight, and shows them. */
function unfoldButton(list, countOutOfSight) {
  const element = button(".quiet.unfold", "", () => list.classList.toggle("unfolded"), { hidden: true });
  watchLayout(list, () => {
    const [isUnfolded, count] = [list.matches(".unfolded"), countOutOfSight(list, element)];
    const sign = isUnfolded ? "−" : `+${count}`;
    element.hidden = !count && !isUnfolded;
    element.setAttribute("aria-label", isUnfolded ? say("story-list-fewer") : say("story-list-more", { count }));
    if (element.textContent !== sign) fill(element, sign);
  });
  return element;
}

/** A narrow screen shows only the start of the list, so that is for what neither picture nor close-up leads to. */
function rank({ spot, in: holder }) {
  if (holder) return 2;
  return spot ? 1 : 0;
}

export class Tray {
  #table;
  #listener;
  #exits = shelf("exits", say("story-exits"));
  #things = shelf("things", say("story-here"));
  #end = h("div.the-end");
  #roomId = null;
  #carriedIds = null;

  element = markingMore(
    h("section.tray", { "aria-label": say("story-lists"), tabindex: -1 }, this.#exits, this.#things, this.#end),
  );
  /** Apart from the rest, since a wide screen has it under the picture. */
  held = shelf("held", say("story-held"));

  /** The listener has `tapThing(id, chip)`, `tapExit(id)`, `point(key)` and `send(command)`. */
  constructor(table, listener) {
    this.#table = table;
    this.#listener = listener;
    this.element.append(unfoldButton(this.element, countToEitherSide));
    this.element.addEventListener("click", ({ target }) => this.#foldAt(target.closest(".chip")), { capture: true });
  }

  /** Unfolded, the tray covers the words. So it folds as soon as a button in it is chosen, and keeps that in sight. */
  #foldAt(chip) {
    if (!chip || !this.element.matches(".unfolded")) return;
    this.element.classList.remove("unfolded");
    chip.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** `chosen` is the id of a thing that is waiting for a second one. */
  draw(view, chosen) {
    this.#exits.hidden = this.#things.hidden = this.held.hidden = Boolean(view.ending);
    this.#end.hidden = !view.ending;
    if (view.ending) this.element.classList.remove("unfolded");
    fillIfChanged(this.#end, view.ending, () => view.ending && this.#ending(view.ending));

    fillIfChanged(this.#exits.lastChild, [view.room.id, view.exits, view.bare_verbs], () => [
      view.exits.length ? view.exits.map((exit) => this.#exitChip(exit)) : h("span.muted", {}, say("story-no-exits")),
      this.#table.isPlayer && this.#bareChips(view),
    ]);
    const here = view.things.filter((thing) => !isCarried(view, thing));
    here.sort((a, b) => rank(a) - rank(b));
    const carried = [...view.inventory, ...view.things.filter((thing) => isCarried(view, thing))];
    this.#drawThings(this.#things, here, chosen, view.room.dark ? say("story-too-dark") : say("story-no-things"));
    this.#drawThings(this.held, carried, chosen, say("story-nothing-held"));
    this.#scrollToNews(view.room.id, carried);
  }

  #scrollToNews(roomId, carried) {
    if (roomId !== this.#roomId) {
      for (const list of [this.element, this.#exits.lastChild, this.#things.lastChild]) list.scrollTo(0, 0);
      for (const each of [this.#exits, this.#things, this.held]) each.lastChild.classList.remove("unfolded");
      this.element.classList.remove("unfolded");
    }
    const list = this.held.lastChild;
    const gained = list.children[carried.findIndex(({ id }) => this.#carriedIds?.includes(id) === false)];
    gained?.classList.add("gained");
    gained?.scrollIntoView({ block: "nearest", inline: "nearest" });
    this.#roomId = roomId;
    this.#carriedIds = carried.map(({ id }) => id);
  }

  #drawThings(shelfElement, things, chosen, whenEmpty) {
    const shown = things.map(({ id, name, open, sprite }) => ({ id, name, open, sprite }));
    fillIfChanged(shelfElement.lastChild, [shown, chosen, whenEmpty], () =>
      shown.length ? shown.map((thing) => this.#thingChip(thing, chosen)) : h("span.muted", {}, whenEmpty),
    );
  }

  #chip(selector, key, content, onclick, more = {}) {
    const point = (at) => () => this.#listener.point(at);
    const pointing = {
      onpointerenter: point(key),
      onfocus: point(key),
      onpointerleave: point(null),
      onblur: point(null),
    };
    const properties = { "data-key": key, disabled: !this.#table.isPlayer, ...pointing, ...more };
    return button(`.chip${selector}`, content, onclick, properties);
  }

  #exitChip(exit) {
    const more = { "aria-label": exit.shut ? say("story-exit-shut", { exit: exit.name }) : null };
    const go = () => this.#listener.tapExit(exit.id);
    return this.#chip(exit.shut ? ".shut" : "", `exit ${exit.id}`, [exitSign(exit), exit.name], go, more);
  }

  #thingChip(thing, chosen) {
    const content = [thingLabel(thing), thing.open && [" ", h("small", {}, say("story-thing-open"))]];
    const onclick = (event) => this.#listener.tapThing(thing.id, event.currentTarget);
    const more = { "aria-haspopup": chosen ? null : "dialog" };
    return this.#chip(chosen === thing.id ? ".chosen" : "", `thing ${thing.id}`, content, onclick, more);
  }

  #bareChips(view) {
    const chip = (key, label, command) => this.#chip(".quiet", key, label, () => this.#listener.send(command));
    return [
      chip("look", verbLabel("look"), { type: "look" }),
      view.bare_verbs.map((verb) => chip(`verb ${verb}`, verbLabel(verb), commandFor(verb))),
    ];
  }

  #ending(ending) {
    const again = this.#table.canPlayAgain && button(".primary", say("story-play-again"), this.#table.playAgain);
    return [
      h("h3", {}, ending.win ? say("story-won") : say("story-lost")),
      h("div.row", {}, again, h("a.button", { href: "#" }, say("page-other-games"))),
    ];
  }
}
