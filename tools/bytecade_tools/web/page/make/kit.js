// The kit's names: completed as they are typed, explained under the pointer, and searched.

import { ifNotIn } from "@codemirror/autocomplete";
import { pythonLanguage } from "@codemirror/lang-python";
import { hoverTooltip } from "@codemirror/view";

import { element, make, part } from "../site.js";

/**
 * @typedef {{name: string, arguments: string, module: string, meaning: string}} Name
 * @typedef {import("@codemirror/autocomplete").CompletionContext} Context
 */

const PACKAGE = "bytecade";
const MOST_MEANINGS = 3;

/** @param {Name} entry */
const explained = (entry) =>
  make(
    "div",
    { className: "meaning" },
    make("code", {}, entry.name + entry.arguments),
    entry.meaning,
  );

/** @param {Name} entry */
const optionFor = (entry) => ({
  label: entry.name,
  detail: entry.arguments,
  type: /^[A-Z][a-z]/.test(entry.name) ? "class" : entry.arguments ? "function" : "variable",
  info: () => explained(entry),
});

/**
 * Those that could follow `owner` and a dot. Python has no types to tell by, so names must do.
 * @param {Name[]} names
 * @param {string} owner
 */
function membersOf(names, owner) {
  const module = owner === "self" ? "game" : owner;
  const own = names.filter((entry) => entry.module === `${PACKAGE}.${module}`);
  return own.length
    ? own
    : names.filter(({ name, module }) => /^[a-z]/.test(name) && !module.endsWith(".game"));
}

/**
 * @param {Name[]} names
 * @param {Context} context
 */
function complete(names, context) {
  const word = context.matchBefore(/\w*/);
  if (!word || /^\d/.test(word.text)) return null;
  const before = context.state.sliceDoc(context.state.doc.lineAt(word.from).from, word.from);
  const imported = before.match(/^\s*from (bytecade[\w.]*) import /)?.[1];
  const owner = before.match(/([A-Za-z_]\w*|[\])])\.$/)?.[1];
  if (!word.text && !owner && !context.explicit) return null;
  const modules = [...new Set(names.map(({ module }) => module.slice(PACKAGE.length + 1)))];
  /** @type {import("@codemirror/autocomplete").Completion[]} */
  let options;
  if (owner === PACKAGE || imported === PACKAGE) {
    options = modules.filter(Boolean).map((label) => ({ label, type: "namespace" }));
  } else if (imported) options = names.filter(({ module }) => module === imported).map(optionFor);
  else if (owner) {
    const used = context.state.doc
      .toString()
      .matchAll(new RegExp(`\\b${owner.replace(/\W/, "")}\\.(\\w+)`, "g"));
    const mine = [...used].map(([, label]) => ({ label, type: "property" }));
    options = [
      ...membersOf(names, owner).map(optionFor),
      ...mine.filter(({ label }) => label !== word.text),
    ];
  } else if (/^\s+def $/.test(before)) options = membersOf(names, "self").map(optionFor);
  else options = names.filter(({ name }) => /^[A-Z]/.test(name)).map(optionFor);
  options = options.filter(({ label }, at) => at === options.findIndex((it) => it.label === label));
  return { from: word.from, options, validFor: /^\w*$/ };
}

/** @param {Name[]} names */
export const kitHelp = (names) => [
  pythonLanguage.data.of({
    autocomplete: ifNotIn(["String", "FormatString", "Comment"], (context) =>
      complete(names, context),
    ),
  }),
  hoverTooltip(({ state }, at) => {
    const word = state.wordAt(at);
    const found = names.filter(({ name }) => word && name === state.sliceDoc(word.from, word.to));
    if (!word || !found.length || found.length > MOST_MEANINGS) return null;
    const create = () => ({ dom: make("div", {}, ...found.map(explained)) });
    return { pos: word.from, end: word.to, above: true, create };
  }),
];

/** A search leaves the rows and paragraphs that have all of its words, under their headings. */
export function offerSearch() {
  const box = element("look-up", HTMLInputElement);
  box.oninput = () => {
    const wanted = box.value.toLowerCase().split(/\s+/).filter(Boolean);
    /** @type {HTMLElement | undefined} */
    let heading;
    /** @param {Element} piece */
    const misses = (piece) => {
      const text = `${heading?.textContent} ${piece.textContent}`.toLowerCase();
      return !wanted.every((word) => text.includes(word));
    };
    for (const block of /** @type {Iterable<HTMLElement>} */ (part("kit").children)) {
      if (block instanceof HTMLHeadingElement) heading = block;
      const rows = block instanceof HTMLTableElement ? [...block.rows].slice(1) : [];
      for (const row of rows) row.hidden = misses(row);
      block.hidden = rows.length ? rows.every((row) => row.hidden) : misses(block);
      if (heading && !block.hidden) heading.hidden = false;
    }
    part("reference").scrollTop = 0;
  };
}
