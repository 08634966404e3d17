// Choosing, starting, opening, renaming and deleting whole games.

import { decode, encode } from "../bytes.js";
import { example } from "../downloads.js";
import { LINK_START, readLink } from "../games/link.js";
import { EXAMPLE_START, isGameName, mainOf, renamed } from "../games/project.js";
import { element, make, part, say, words } from "../site.js";
import { load } from "../storage.js";
import { ask } from "./asking.js";
import { OPEN_START } from "./desk.js";
import * as shelf from "./shelf.js";
import { downloadGame } from "./transfer.js";

/** @typedef {import("../games/project.js").Project} Project */

const FIRST_NAME = "my_game";

export class GameMenu {
  #site;
  #desk;
  #list = element("game", HTMLSelectElement);

  /**
   * @param {import("../site.js").Site} site
   * @param {import("./desk.js").Desk} desk
   */
  constructor(site, desk) {
    this.#site = site;
    this.#desk = desk;
    this.#list.onchange = () => {
      const { value } = this.#list;
      this.refresh();
      this.#leaving(() => desk.open(value));
    };
    part("new").onclick = () => this.#askForNew();
    part("download").onclick = () => downloadGame(desk.project);
    part("manage").onclick = () => this.#manage();
    addEventListener("hashchange", () => this.#leaving(() => this.openWhatIsAskedFor()));
  }

  refresh() {
    const { name } = this.#desk.project;
    const names = new Set([...shelf.names(), name]);
    this.#list.replaceChildren(...[...names].map((value) => make("option", { value }, value)));
    this.#list.value = name;
  }

  /** By the address. Failing that it is the last game, or the template. */
  async openWhatIsAskedFor() {
    const { hash } = location;
    const offered = this.#site.examples.find(({ name }) => EXAMPLE_START + name === hash);
    try {
      if (hash.startsWith(LINK_START)) return this.add(await readLink(hash));
      if (offered) return this.add(await example(offered.name));
    } catch (error) {
      say("notice", words(error));
    }
    const names = shelf.names();
    const wanted = [hash.slice(OPEN_START.length), load("lastGame"), names[0]];
    const name = wanted.find((name) => names.includes(name));
    if (name) this.#desk.open(name);
    else this.#desk.add(await this.#started(this.#site.examples[0].name, FIRST_NAME), false);
  }

  /** @param {Project} project It keeps as much of its name as a board allows. */
  add(project) {
    const plain = project.name.replace(/\W+/g, "_").replace(/_$/, "").slice(0, 30);
    const name = this.#isAllowed(plain) ? plain : `game_${plain}`;
    this.#leaving(() => this.#desk.add(renamed(project, name)));
  }

  /** @param {string} name */
  #isAllowed(name) {
    return (
      isGameName(name) &&
      !this.#site.takenNames.includes(name) &&
      !/^(bytecade|adafruit_)/i.test(name)
    );
  }

  /**
   * @param {string} typed
   * @param {string} own The name that it may keep, in any capitals.
   */
  #checkedName(typed, own = "") {
    const name = typed.replace(/\.py$/i, "").replace(/[\s-]+/g, "_");
    if (!isGameName(name))
      throw new Error("Use letters, digits and _, with a letter first, as in my_game.");
    if (!this.#isAllowed(name))
      throw new Error(`A board has a use for “${name}” already. Choose another name.`);
    if (shelf.has(name) && name.toLowerCase() !== own.toLowerCase()) {
      throw new Error(`You have a game called ${name} already.`);
    }
    return name;
  }

  /**
   * It is given its name as `bytecade new` gives it.
   * @param {string} origin
   * @param {string} name
   */
  async #started(origin, name) {
    const project = renamed(await example(origin), name);
    const parts = name.split("_").filter(Boolean);
    const kind = parts.map((word) => word[0].toUpperCase() + word.slice(1).toLowerCase()).join("");
    const source = decode(project.files.get(mainOf(project)) ?? new Uint8Array())
      .replace(/^class \w+\(Game\):/gm, `class ${kind}Game(Game):`)
      .replace(/^ {4}TITLE = ".*"$/gm, `    TITLE = "${parts.join(" ").toUpperCase()}"`);
    project.files.set(mainOf(project), encode(source));
    return project;
  }

  #askForNew() {
    /** @type {[string, string][]} */
    const choices = this.#site.examples.map(({ name, title }, at) => [
      name,
      at ? `The example ${title}` : "A small game, to make your own",
    ]);
    const fields = [
      { label: "Its name", value: shelf.freeName(FIRST_NAME) },
      { label: "Start from", choices },
    ];
    ask("A new game", fields, {
      Create: async (name, origin) =>
        this.add(await this.#started(origin, this.#checkedName(name))),
    });
  }

  #manage() {
    const { project } = this.#desk;
    const remove = () => {
      shelf.remove(project.name);
      return this.openWhatIsAskedFor();
    };
    ask(project.name, [{ label: "Its name", value: project.name }], {
      Rename: (typed) => {
        const name = this.#checkedName(typed, project.name);
        if (name !== project.name) this.#desk.rename(name);
      },
      "Make a copy": () => this.add(project),
      Delete: () =>
        ask(`Delete ${project.name}?`, ["This cannot be undone."], { "Delete it": remove }),
    });
  }

  /** @param {() => unknown} go Away from the open game, once that loses nothing unawares. */
  #leaving(go) {
    const { isAtRisk, project } = this.#desk;
    if (!isAtRisk) return void go();
    /** @param {boolean} downloads */
    const leave = (downloads) => () => {
      if (downloads) downloadGame(project);
      this.#desk.isAtRisk = false;
      return go();
    };
    ask(`${project.name} is not saved`, ["This browser refused to store your last changes."], {
      "Download it, and go on": leave(true),
      "Lose the changes": leave(false),
    });
  }
}
