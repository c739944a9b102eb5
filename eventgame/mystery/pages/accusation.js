// The dialog that names the culprit. It is changed in place, so that a teammate's move leaves it open.

import { fill, h, openDialog } from "../dom.js";

export class Accusation {
  /** Who has been accused, while the server has yet to answer. */
  waitingFor = null;
  #cast;
  #send;
  #onChange;
  #view;
  #dialog = null;
  #inputs;
  #reply = h("p", { role: "status" });
  #submit = h("button.primary", {}, "Make the accusation");
  #form;
  #last = null; // this player's last accusation since the dialog opened: `{person, error}`

  /** `onChange` is called when the waiting begins and when it ends. It must call `draw`. */
  constructor(cast, send, onChange) {
    this.#cast = cast;
    this.#send = send;
    this.#onChange = onChange;
    const suspects = cast.people.filter((person) => !person.victim);
    this.#inputs = suspects.map(({ id }) => h("input", { type: "radio", name: "suspect", value: id, required: true }));
    const choice = ({ id }, index) => h("label", {}, this.#inputs[index], cast.portrait(id), cast.name(id));
    const question = `Who was alone with ${cast.people.at(-1).name}? Wrong accusations are counted.`;
    const fieldset = h("fieldset", {}, h("legend.muted", {}, question), h("div.suspects", {}, suspects.map(choice)));
    const onsubmit = (event) => {
      event.preventDefault();
      this.#accuse(this.#inputs.find((input) => input.checked)?.value);
    };
    this.#form = h("form", { onsubmit }, fieldset, this.#reply, this.#submit);
  }

  open() {
    if (this.waitingFor === null) this.#last = null;
    for (const input of this.#inputs) input.checked = input.value === this.waitingFor;
    this.draw(this.#view);
    this.#dialog = openDialog(".accusation", `Name ${this.#view.words.culprit}`, this.#form);
  }

  close() {
    this.#dialog?.close();
  }

  draw(view) {
    this.#view = view;
    const isBusy = this.waitingFor !== null || view.ending !== null;
    for (const input of this.#inputs) {
      const isWrong = view.wrong_accusations.includes(input.value);
      const isWaiting = input.value === this.waitingFor && !isWrong && !view.ending;
      input.checked &&= !isWrong;
      input.disabled = isWrong || (isBusy && !isWaiting);
      input.parentElement.classList.toggle("wrong", isWrong);
      input.parentElement.classList.toggle("pending", isWaiting);
    }
    this.#submit.ariaDisabled = isBusy;
    const { text, isTrouble = false } = this.#news();
    if (text !== this.#reply.textContent) fill(this.#reply, text); // a live region
    this.#reply.classList.toggle("trouble", isTrouble);
  }

  #news() {
    const { ending, words, wrong_accusations: wronged } = this.#view;
    const { person, error } = this.#last ?? {};
    if (ending) return { text: `A teammate has solved the case: it was ${this.#cast.get(ending.murderer).name}.` };
    if (error) return { text: error, isTrouble: true };
    if (wronged.includes(person)) {
      return { text: `${this.#cast.name(person)} is not ${words.culprit}.`, isTrouble: true };
    }
    if (this.waitingFor === null) return { text: "" };
    return { text: `You have accused ${this.#cast.get(this.waitingFor).name}. Waiting for the answer…` };
  }

  async #accuse(person) {
    if (!person || this.waitingFor !== null || this.#view.ending) return;
    const last = { person };
    this.#last = last;
    this.waitingFor = person;
    this.#onChange();
    const answer = await this.#send({ type: "accuse", person }, { label: `Accuse ${this.#cast.get(person).name}` });
    if (answer?.type === "error") last.error = answer.message;
    this.waitingFor = null;
    if (this.#view.ending?.murderer === person) this.close();
    this.#onChange();
  }
}
