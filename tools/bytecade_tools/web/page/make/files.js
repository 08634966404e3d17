// The open game's files: their tabs, and the editor or the painter for the one that is chosen.

import { decode, encode } from "../bytes.js";
import { isMap, isPicture, isPython, mainOf } from "../games/project.js";
import { make, part, say, words } from "../site.js";
import { ofLiteral, ofMap, ofPicture } from "./drawings.js";
import { Editor } from "./editor.js";
import { kitHelp } from "./kit.js";
import { drawButtons } from "./literals.js";
import { Painter } from "./painter.js";

export class FileView {
  path = "";
  editor;
  #desk;
  #colours;
  /** @type {Painter | undefined} */
  #painter;
  /** @type {Uint8Array | undefined} The file as this tab last showed or wrote it. */
  #shown;

  /**
   * @param {import("./desk.js").Desk} desk
   * @param {import("./kit.js").Name[]} kit
   * @param {Record<string, string>} colours
   */
  constructor(desk, kit, colours) {
    this.#desk = desk;
    this.#colours = colours;
    this.editor = new Editor(
      (text) => this.#write(encode(text)),
      [kitHelp(kit), drawButtons((literal) => this.#drawLiteral(literal))],
    );
    addEventListener("keydown", (event) => {
      const isUndo = event.key === "z" && (event.ctrlKey || event.metaKey);
      if (isUndo && !(event.target instanceof HTMLInputElement)) this.#painter?.undo();
    });
  }

  /** @param {boolean} isAnother Whether it is a different game from before. */
  refresh(isAnother) {
    const { project } = this.#desk;
    if (isAnother) this.editor.forget();
    const path = !isAnother && project.files.has(this.path) ? this.path : mainOf(project);
    if (isAnother || project.files.get(path) !== this.#shown) return void this.open(path);
    // The game's own file takes a new name, in the midst of typing, if another tab has the old.
    if (path !== this.path) this.editor.rename((this.path = path));
    this.#showTabs();
  }

  /** @param {string} path */
  async open(path) {
    const { files } = this.#desk.project;
    const file = files.get(path) ?? new Uint8Array();
    [this.path, this.#shown] = [path, file];
    this.#showTabs();
    if (!isPicture(path) && !isMap(path)) {
      this.#reveal("editor");
      return this.editor.show(path, decode(file));
    }
    this.#reveal("");
    const save = this.#write.bind(this);
    const reading = isMap(path)
      ? ofMap(path, files, save)
      : ofPicture(path, file, this.#colours, save);
    const drawing = await reading.catch(words);
    if (this.#shown !== file) return;
    if (typeof drawing !== "string") return this.#paint(drawing);
    say("unshown", `${path} cannot be drawn here: ${drawing}.`);
  }

  /** @param {import("../bytes.js").Bytes} file */
  #write(file) {
    this.#shown = file;
    this.#desk.set(this.path, file);
  }

  /** @param {"editor" | "painter" | ""} shown */
  #reveal(shown) {
    for (const id of ["editor", "painter", "unshown"]) part(id).hidden = id !== shown;
    this.#painter = undefined;
  }

  /** @param {import("./painter.js").Drawing} drawing */
  #paint(drawing) {
    this.#reveal("painter");
    this.#painter = new Painter(drawing);
  }

  /** @param {import("./literals.js").Literal} literal */
  #drawLiteral(literal) {
    const { view } = this.editor;
    const { from } = literal;
    let { to } = literal;
    const drawing = ofLiteral(literal, view.state.doc.toString(), this.#colours, (insert) => {
      view.dispatch({ changes: { from, to, insert } });
      to = from + insert.length;
    });
    const done = () => {
      this.#reveal("editor");
      this.editor.goTo(view.state.doc.lineAt(from).number);
    };
    this.#paint({ ...drawing, done });
  }

  #showTabs() {
    const { project } = this.#desk;
    const main = mainOf(project);
    /** @param {string} path */
    const rank = (path) => [path === main, isPython(path), isPicture(path), true].indexOf(true);
    const paths = [...project.files.keys()].sort(
      (one, other) => rank(one) - rank(other) || one.localeCompare(other, "en", { numeric: true }),
    );
    const hadFocus = part("files").contains(document.activeElement);
    const tabs = paths.map((path) =>
      make(
        "button",
        { ariaPressed: String(path === this.path), onclick: () => this.open(path) },
        path,
      ),
    );
    part("files").replaceChildren(...tabs);
    const current = tabs[paths.indexOf(this.path)];
    current?.scrollIntoView({ block: "nearest", inline: "nearest" });
    if (hadFocus) current?.focus();
    part("manage-file").hidden = this.path === main;
  }
}
