// Finds the pictures and maps that are written as rows of characters, and puts a button on each.

import { syntaxTree } from "@codemirror/language";
import { Decoration, EditorView, WidgetType } from "@codemirror/view";

import { make } from "../site.js";

/**
 * @typedef {import("@codemirror/state").EditorState} State
 * @typedef {object} Literal
 * @property {number} from
 * @property {number} to
 * @property {string[]} rows
 * @property {boolean} takesSpaces Whether a space is a cell, and not the end of a row.
 * @property {(rows: string[]) => string} spell Its source with other rows, laid out as it is now.
 * @typedef {Omit<Literal, "from" | "to"> | undefined} Found
 */

const NOTE = /^([a-g][#b]?\d|[-.])$/;

/** @param {string[]} rows */
const areEven = (rows) => rows.every((row) => row.length === rows[0].length);

/**
 * Words are mostly letters, and a drawing is mostly not.
 * @param {string[]} rows
 */
function isDrawn(rows) {
  const marks = rows.join("");
  const isPlain = /^[ -~]*$/.test(marks) && !/["'\\]/.test(marks);
  const isWide = rows.length > 1 && rows.some((row) => row.length > 1);
  const letters = marks.replace(/[^A-Za-z]/g, "");
  const isWords = letters.length > 0.6 * marks.length && new Set(letters).size > 4;
  return isPlain && isWide && !isWords && !rows.every((row) => NOTE.test(row));
}

/**
 * @param {string} source
 * @returns {Found}
 */
function overLines(source) {
  const [, start, body, end] =
    source.match(/^((?:"""|''')\\?\n)([^]*?)(\s*?\n? *(?:"""|'''))$/) ?? [];
  if (!body) return;
  const lines = body.split("\n");
  const bare = lines.map((line) => line.trim());
  const takesSpaces = bare.some((row) => row.includes(" ")) || !areEven(bare);
  const indent = takesSpaces ? "" : lines[0].slice(0, lines[0].search(/\S/));
  const rows = takesSpaces ? lines : bare;
  const close = end.replace(/^ +(?=\n)/, "");
  const spell = (/** @type {string[]} */ rows) =>
    start + rows.map((row) => indent + row).join("\n") + close;
  return isDrawn(rows) ? { rows, takesSpaces, spell } : undefined;
}

/**
 * @param {string} source
 * @returns {Found}
 */
function onOneLine(source) {
  const [, quote, body = ""] = source.match(/^(["'])(.*)\1$/) ?? [];
  const rows = body.split(" ");
  const spell = (/** @type {string[]} */ rows) => quote + rows.join(" ") + quote;
  return areEven(rows) && isDrawn(rows) ? { rows, takesSpaces: false, spell } : undefined;
}

/**
 * @param {string} source
 * @returns {Found}
 */
function inAList(source) {
  const [, start, body, end] =
    source.match(/^([[(]\s*)("[^"\n]*"(?:,\s*"[^"\n]*")+)(,?\s*[\])])$/) ?? [];
  if (!body) return;
  const strings = body.match(/"[^"]*"/g) ?? [];
  const rows = strings.map((string) => string.slice(1, -1));
  const between = body.split('"')[2];
  // One row and no comma would be a string, and no longer a tuple.
  const spell = (/** @type {string[]} */ rows) =>
    start +
    rows.map((row) => `"${row}"`).join(between) +
    (rows.length < 2 ? end.replace(/^,?/, ",") : end);
  const isOne = areEven(rows) && isDrawn(rows) && !strings.some(onOneLine);
  return isOne ? { rows, takesSpaces: true, spell } : undefined;
}

/** @param {State} state */
export function literalsIn(state) {
  /** @type {Literal[]} */
  const literals = [];
  syntaxTree(state).iterate({
    enter({ name, from, to, node }) {
      const isString = name === "String" && node.parent?.name !== "ExpressionStatement";
      if (!isString && name !== "ArrayExpression" && name !== "TupleExpression") return true;
      const source = state.sliceDoc(from, to);
      const found = isString ? (overLines(source) ?? onOneLine(source)) : inAList(source);
      if (found) literals.push({ from, to, ...found });
      return !found;
    },
  });
  return literals;
}

/** @param {(literal: Literal) => void} draw */
export function drawButtons(draw) {
  class DrawButton extends WidgetType {
    eq() {
      return true;
    }

    /** @param {EditorView} view */
    toDOM(view) {
      const button = make("button", { className: "draw" }, "Draw");
      button.onclick = () => {
        const at = view.posAtDOM(button);
        const literal = literalsIn(view.state).find(({ from }) => from === at);
        if (literal) draw(literal);
      };
      return button;
    }
  }
  const button = Decoration.widget({ widget: new DrawButton(), side: -1 });
  /** @type {WeakMap<object, import("@codemirror/view").DecorationSet>} */
  const known = new WeakMap();
  return EditorView.decorations.of(({ state }) => {
    const tree = syntaxTree(state);
    const buttons =
      known.get(tree) ?? Decoration.set(literalsIn(state).map(({ from }) => button.range(from)));
    known.set(tree, buttons);
    return buttons;
  });
}
