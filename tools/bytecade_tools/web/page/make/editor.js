// The editor of text, which keeps each file's cursor and history, and marks lines at fault.

import { indentWithTab } from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import { indentUnit } from "@codemirror/language";
import { forEachDiagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import { Annotation, EditorState, Prec } from "@codemirror/state";
import { oneDark } from "@codemirror/theme-one-dark";
import { Decoration, EditorView, keymap } from "@codemirror/view";
import { basicSetup } from "codemirror";

import { isPython } from "../games/project.js";
import { part } from "../site.js";

/** @typedef {{path: string, line: number, text: string, isFault: boolean}} Mark */

/** On a change that the maker did not make in this tab. */
const FROM_OUTSIDE = Annotation.define();

const linesAtFault = EditorView.decorations.of(({ state }) => {
  /** @type {Set<number>} */
  const starts = new Set();
  forEachDiagnostic(state, ({ severity }, from) => {
    if (severity === "error") starts.add(state.doc.lineAt(from).from);
  });
  const tint = Decoration.line({ class: "at-fault" });
  return Decoration.set(
    [...starts].map((start) => tint.range(start)),
    true,
  );
});

export class Editor {
  view = new EditorView({ parent: part("editor") });
  /** @type {Map<string, EditorState>} */
  #others = new Map();
  #path = "";
  /** @type {Mark[]} */
  #marks = [];
  #common;
  #forPython;

  /**
   * @param {(text: string) => void} changed
   * @param {import("@codemirror/state").Extension} forPython
   */
  constructor(changed, forPython) {
    this.#forPython = [python(), forPython];
    this.#common = [
      basicSetup,
      oneDark,
      lintGutter(),
      linesAtFault,
      indentUnit.of("    "),
      keymap.of([indentWithTab]),
      // The page runs the game on this, where the editor would add a line.
      Prec.highest(keymap.of([{ key: "Mod-Enter", run: () => true }])),
      EditorView.contentAttributes.of({ "aria-label": "The file's text" }),
      EditorView.updateListener.of(({ docChanged, transactions, state }) => {
        if (!docChanged || transactions.some((each) => each.annotation(FROM_OUTSIDE))) return;
        changed(state.doc.toString());
      }),
    ];
  }

  /** For another game, whose files may have the same names. */
  forget() {
    this.#others.clear();
    this.#path = "";
    this.#marks = [];
  }

  /** @param {string} path The new name of the file that is shown. */
  rename(path) {
    this.#path = path;
  }

  /**
   * @param {string} path
   * @param {string} text
   */
  show(path, text) {
    const { view } = this;
    if (path !== this.#path) {
      if (this.#path) this.#others.set(this.#path, view.state);
      this.#path = path;
      const extensions = [this.#common, isPython(path) ? this.#forPython : []];
      view.setState(this.#others.get(path) ?? EditorState.create({ doc: text, extensions }));
      this.#showMarks();
    }
    const { doc, selection } = view.state;
    const insert = view.state.toText(text);
    if (!insert.eq(doc)) {
      view.dispatch({
        changes: { from: 0, to: doc.length, insert },
        selection: { anchor: Math.min(selection.main.head, insert.length) },
        annotations: FROM_OUTSIDE.of(true),
      });
    }
  }

  /** @param {Mark[]} marks In place of all that there were. */
  mark(marks) {
    this.#marks = marks;
    this.#showMarks();
  }

  /** @param {number} number */
  goTo(number) {
    const anchor = this.#line(number).from;
    const effects = EditorView.scrollIntoView(anchor, { y: "center" });
    this.view.dispatch({ selection: { anchor }, effects });
  }

  /** @param {number} number */
  #line(number) {
    const { doc } = this.view.state;
    return doc.line(Math.max(1, Math.min(number, doc.lines)));
  }

  #showMarks() {
    const marks = this.#marks.filter(({ path }) => path === this.#path);
    const diagnostics = marks.map(({ line, text, isFault }) => {
      const { from, to, text: code } = this.#line(line);
      const severity = /** @type {"error" | "warning"} */ (isFault ? "error" : "warning");
      return { from: from + Math.max(0, code.search(/\S/)), to, severity, message: text };
    });
    this.view.dispatch(setDiagnostics(this.view.state, diagnostics));
  }
}
