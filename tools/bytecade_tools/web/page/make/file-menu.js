// Adding, renaming and removing a game's files, and taking in those that are chosen or dropped.

import { checkPictureSize, readPicture, writePicture } from "../games/pictures.js";
import { isGameFile, isPicture, isPython, renamed } from "../games/project.js";
import { element, part, say, words } from "../site.js";
import { ask } from "./asking.js";
import { checkMapSize, newMap } from "./drawings.js";
import { filesDropped, gameFilesAmong, readFiles } from "./transfer.js";

/**
 * @typedef {import("../bytes.js").Files} Files
 * @typedef {[path: string, file: File][]} Chosen
 */

/** @param {string[]} texts */
const sizes = (...texts) =>
  texts.map((text) => {
    if (!/^[1-9]\d*$/.test(text)) throw new Error("A size is a whole number, from 1 upward.");
    return Number(text);
  });

export class FileMenu {
  #desk;
  #view;
  #games;

  /**
   * @param {import("./desk.js").Desk} desk
   * @param {import("./files.js").FileView} view
   * @param {import("./game-menu.js").GameMenu} games
   */
  constructor(desk, view, games) {
    this.#desk = desk;
    this.#view = view;
    this.#games = games;
    part("open").onclick = () => this.#choose(true);
    part("manage-file").onclick = () => this.#manage(view.path);
    part("add").onclick = () =>
      ask("Add to this game", ["You can also drop PNGs and other files on the page."], {
        "A picture": () => this.#askForPicture(),
        "A map": () => this.#askForMap(),
        "More code": () => this.#askForCode(),
        "Files of mine": () => this.#choose(false),
      });
    // Before the editor, which would put a dropped file's text in the code.
    for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
      addEventListener(type, (event) => this.#drag(event), { capture: true });
    }
  }

  /** @param {DragEvent} event */
  #drag(event) {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    document.body.classList.toggle("dropping", event.type === "dragover");
    if (event.type === "drop") void this.#take(filesDropped(event.dataTransfer));
  }

  /** @param {boolean} isGame */
  #choose(isGame) {
    const chooser = element("chooser", HTMLInputElement);
    chooser.value = "";
    chooser.onchange = () =>
      this.#take(
        [...(chooser.files ?? [])].map((file) => [file.name, file]),
        isGame,
      );
    chooser.click();
  }

  /**
   * @param {Chosen | Promise<Chosen>} chosen
   * @param {boolean} [isGame] Unless this is said, they are a game if there is one among them.
   */
  async #take(chosen, isGame) {
    try {
      const { folder, files, leftOut } = await readFiles(await chosen);
      const taken = "A game's files are Python, PNGs and Tiled's maps, with plain names.";
      say("notice", leftOut.length ? `Left out: ${leftOut.slice(0, 8).join(", ")}. ${taken}` : "");
      if (!files.size && leftOut.length) return;
      const mains = gameFilesAmong(folder, files);
      if (isGame ?? mains.length) this.#openAsGame(folder, files, mains);
      else
        this.#addAll(
          new Map([...files].map(([path, data]) => [folder ? `${folder}/${path}` : path, data])),
        );
    } catch (error) {
      say("notice", words(error));
    }
  }

  /**
   * @param {string} folder
   * @param {Files} files
   * @param {string[]} mains
   */
  #openAsGame(folder, files, mains) {
    const sources = [...files.keys()].filter((path) => isPython(path) && !path.includes("/"));
    const [main, other] = mains.length ? mains : sources;
    if (!main)
      throw new Error("There is no game in that. Open a .py file, or a zip of a game's folder.");
    if (other) {
      throw new Error(
        `Either ${main} or ${other} could be the game${folder && ` in ${folder}`}. Open one at a time.`,
      );
    }
    const project = { name: main.slice(0, -".py".length), files };
    // The command calls a folder's game after the folder.
    this.#games.add(folder && !files.has(`${folder}.py`) ? renamed(project, folder) : project);
  }

  /** @param {Files} added */
  #addAll(added) {
    const add = () => {
      this.#desk.changeFiles((files) => {
        for (const [path, data] of added) files.set(this.#spelling(path) ?? path, data);
      });
      const [first] = added.keys();
      if (first) void this.#view.open(this.#spelling(first) ?? first);
    };
    const clashes = [...added.keys()].filter((path) => this.#spelling(path));
    if (!clashes.length) return add();
    ask("Replace?", [`This game has ${clashes.join(", ")} already.`], { Replace: add });
  }

  /**
   * Of a file that the game has. To a board, capitals are all one.
   * @param {string} path
   */
  #spelling(path) {
    return [...this.#desk.project.files.keys()].find(
      (it) => it.toLowerCase() === path.toLowerCase(),
    );
  }

  /**
   * @param {string} typed
   * @param {string} suffix
   */
  #freePath(typed, suffix) {
    const stem = typed.toLowerCase().endsWith(suffix.toLowerCase())
      ? typed.slice(0, -suffix.length)
      : typed;
    const path = stem + suffix;
    if (!isGameFile(path) || !/^[A-Za-z_]\w*(\/[A-Za-z_]\w*)*$/.test(stem)) {
      throw new Error("Use letters, digits and _, with a letter first.");
    }
    if (this.#spelling(path)) throw new Error(`This game has ${path} already.`);
    return path;
  }

  #askForPicture() {
    const about = "A sheet holds several tiles or sprites, side by side.";
    const fields = [
      about,
      { label: "Its name", value: "tiles" },
      { label: "Width", value: 32 },
      { label: "Height", value: 8 },
    ];
    ask("A new picture", fields, {
      Create: (name, ...extent) => {
        const [width, height] = sizes(...extent);
        checkPictureSize(width, height);
        this.#addAll(
          new Map([[this.#freePath(name, ".png"), writePicture(new ImageData(width, height))]]),
        );
      },
    });
  }

  #askForMap() {
    const pictures = [...this.#desk.project.files].filter(([path]) => isPicture(path));
    if (!pictures.length) throw new Error("A map is made of tiles. Add a picture of those first.");
    /** @type {import("./asking.js").Field[]} */
    const fields = [
      { label: "Its name", value: "level" },
      { label: "Its tiles", choices: pictures.map(([path], at) => [String(at), path]) },
      { label: "Pixels across a tile", value: 8 },
      { label: "Columns", value: 15 },
      { label: "Rows", value: 13 },
    ];
    ask("A new map", fields, {
      Create: async (name, number, ...extent) => {
        const [side, width, height] = sizes(...extent);
        checkMapSize(width, height);
        const place = this.#freePath(name, ".tmj");
        const [picture, file] = pictures[Number(number)];
        const path = "../".repeat(place.split("/").length - 1) + picture;
        const map = newMap(width, height, { path, image: await readPicture(file), side });
        this.#addAll(new Map([[place, map]]));
      },
    });
  }

  #askForCode() {
    ask(
      "More code",
      ["The game can import it by this name.", { label: "Its name", value: "levels" }],
      {
        Create: (name) => this.#addAll(new Map([[this.#freePath(name, ".py"), new Uint8Array()]])),
      },
    );
  }

  /** @param {string} path */
  #manage(path) {
    const remove = () => this.#desk.changeFiles((files) => files.delete(path));
    ask(path, [{ label: "Its name", value: path }], {
      Rename: (typed) => {
        if (typed === path) return;
        const next = this.#freePath(typed, path.slice(path.lastIndexOf(".")));
        this.#desk.changeFiles((files) => {
          files.set(next, files.get(path) ?? new Uint8Array());
          files.delete(path);
        });
        void this.#view.open(next);
      },
      Remove: () => ask(`Remove ${path}?`, ["This cannot be undone."], { "Remove it": remove }),
    });
  }
}
