// Asks the maker a question, in a dialog.

import { element, make, note, words } from "../site.js";

/**
 * @typedef {object} Field
 * @property {string} label
 * @property {string | number} [value]
 * @property {[value: string, words: string][]} [choices]
 * @typedef {(...answers: string[]) => unknown} Action If it throws, the dialog says why and stays.
 */

/** @param {Field} field */
function inputFor({ value = "", choices }) {
  if (choices) {
    return make("select", {}, ...choices.map(([value, text]) => make("option", { value }, text)));
  }
  const type = typeof value === "number" ? "number" : "text";
  return make("input", { type, value: String(value), autocapitalize: "off", spellcheck: false });
}

/**
 * @param {string} title
 * @param {(Field | string)[]} parts Questions, and things to be said.
 * @param {Record<string, Action>} actions By the words on their buttons. Enter takes the first.
 */
export function ask(title, parts, actions) {
  const dialog = element("asking", HTMLDialogElement);
  /** @type {(HTMLInputElement | HTMLSelectElement)[]} */
  const inputs = [];
  const rows = parts.map((part) => {
    if (typeof part === "string") return make("p", {}, part);
    inputs.push(inputFor(part));
    return make("label", {}, part.label, ...inputs.slice(-1));
  });
  const trouble = Object.assign(note("bad"), { hidden: true, role: "alert" });
  const buttons = Object.keys(actions).map((value, at) =>
    make("button", { value, className: at ? "" : "primary" }, value),
  );
  const cancel = make("button", { type: "button", onclick: () => dialog.close() }, "Cancel");
  const form = make(
    "form",
    {},
    ...rows,
    trouble,
    make("div", { className: "row" }, ...buttons, cancel),
  );
  form.onsubmit = async (event) => {
    event.preventDefault();
    const { value } = buttons.find((button) => button === event.submitter) ?? buttons[0];
    try {
      await actions[value](...inputs.map((input) => input.value.trim()));
      // The action may have asked something more.
      if (form.isConnected) dialog.close();
    } catch (error) {
      Object.assign(trouble, { textContent: words(error), hidden: false });
    }
  };
  dialog.replaceChildren(make("h2", { id: "question" }, title), form);
  if (!dialog.open) dialog.showModal();
  (inputs[0] ?? cancel).focus();
  if (inputs[0] instanceof HTMLInputElement) inputs[0].select();
}
