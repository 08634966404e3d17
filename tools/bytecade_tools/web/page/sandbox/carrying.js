// Turns a game's files into those that a board's drive has for it. None of the game is run.

import { decode, encode } from "../bytes.js";
import { readPicture } from "../games/pictures.js";
import { isMap, isPicture, isPython, mainOf } from "../games/project.js";
import { readMap } from "../games/tiled.js";
import { mount } from "../python.js";

/**
 * @typedef {object} Carried
 * @property {string} name What the launcher and the saves call it.
 * @property {string} compiledPlace For its compiled copy, if it is large enough to need one.
 * @property {import("../bytes.js").Files} files By their places on the drive.
 * @property {Map<string, string>} origins The maker's file for each of those places.
 * @property {Map<string, string>} troubles With each file that could not be made ready.
 * @property {string[]} faults Those of them that stop the game. Each starts with its file.
 *
 * @typedef {object} Cartridge What host/cartridge.py offers.
 * @property {(path: string, width: number, height: number) => string} add_picture
 * @property {(path: string) => string} add_map
 * @property {() => string} add_sources
 * @property {() => string} listing
 */

const GIVEN = "host/given";
const MADE = "/host/made";

/**
 * @param {import("../python.js").Python} python
 * @param {import("../games/project.js").Project} project
 * @returns {Promise<Carried>}
 */
export async function carry(python, project) {
  const sources = [...project.files].filter(([path]) => isPython(path));
  const texts = Object.fromEntries(sources.map(([path, data]) => [path, decode(data)]));
  python.FS.mkdirTree(MADE);
  mount(python, [[GIVEN, encode(JSON.stringify(texts))]]);
  /** @type {{Cartridge(main: string): Cartridge}} */
  const { Cartridge } = python.pyimport("bytecade_tools.web.host.cartridge");
  const cartridge = Cartridge(mainOf(project));
  /** @type {Map<string, string>} */
  const troubles = new Map(JSON.parse(cartridge.add_sources()));
  const faults = [...troubles.values()];

  /**
   * @param {string} path
   * @param {import("../bytes.js").Bytes} file
   */
  async function add(path, file) {
    if (isPicture(path)) {
      const { width, height, data } = await readPicture(file);
      mount(python, [[GIVEN, new Uint8Array(data.buffer)]]);
      return cartridge.add_picture(path, width, height);
    }
    mount(python, [[GIVEN, encode(JSON.stringify(await readMap(project.files, path)))]]);
    return cartridge.add_map(path);
  }

  const code = Object.values(texts).join("\n").toLowerCase();
  for (const [path, file] of project.files) {
    const isJsonMap = /\.json$/i.test(path) && decode(file).includes('"tilesets"');
    if (!(isPicture(path) || isMap(path) || isJsonMap)) continue;
    const fault = await add(path, file).catch((error) => error.message);
    if (fault) troubles.set(path, fault);
    // As with the command, a file that the game does not name is no fault of its.
    if (fault && code.includes(path.toLowerCase())) faults.push(`${path}: ${fault}.`);
  }
  /** @type {{name: string, compiledPlace: string, places: [place: string, origin: string][]}} */
  const { name, compiledPlace, places } = JSON.parse(cartridge.listing());
  const files = new Map(places.map(([place], at) => [place, python.FS.readFile(`${MADE}/${at}`)]));
  return { name, compiledPlace, files, origins: new Map(places), troubles, faults };
}
