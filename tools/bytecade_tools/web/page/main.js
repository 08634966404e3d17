// Fills in the page, and starts the handheld and the installer.

import { Handheld } from "./handheld.js";
import { Installer } from "./install.js";
import { loadPython } from "./python.js";
import { download, element, make, part, words } from "./site.js";
import { load, store } from "./storage.js";

/**
 * @typedef {import("./site.js").Site} Site
 * @typedef {import("./site.js").Board} Board
 */

/** @type {Record<string, string>} */
const KEY_NAMES = { Left: "←", Right: "→", Up: "↑", Down: "↓", Escape: "Esc" };
const LEGEND = [
  ["left up down right", "Move"],
  ["a", "Turn, choose"],
  ["b", "Turn back, go back"],
  ["drop", "Drop"],
  ["c", "Hold"],
  ["turn_x turn_y turn_z", "Turn in 3D"],
  ["menu", "Pause"],
];

/**
 * Keys go by position, so this shows the letters that are there on this keyboard.
 * @param {Site} site
 * @param {Board} board
 */
async function showKeys(site, board) {
  /** @type {Navigator & {keyboard?: {getLayoutMap(): Promise<Map<string, string>>}}} */
  const { keyboard } = navigator;
  const letters = await keyboard?.getLayoutMap().catch(() => undefined);
  const has = new Set(board.model.buttons.map((button) => button.place));
  /** @param {string} place */
  const caps = (place) =>
    site.keys
      .filter((key) => !key.seat && key.place === place && has.has(place))
      .map(({ code }) => {
        const name = code.replace(/^(Key|Arrow)/, "");
        return make(
          "kbd",
          {},
          letters?.get(code)?.trim().toUpperCase() || (KEY_NAMES[name] ?? name),
        );
      });
  const legend = has.has("menu") ? LEGEND : [...LEGEND, ["a b", "Hold both to pause"]];
  const rows = legend.flatMap(([places, job]) => {
    const keys = places.split(" ").flatMap((place) => caps(place).slice(0, places === "a" ? 2 : 1));
    return keys.length ? [make("dt", {}, ...keys), make("dd", {}, job)] : [];
  });
  part("keys").replaceChildren(...rows);
}

/** @param {Site} site */
function showZips(site) {
  for (const board of site.boards.filter((board) => board.hasZip)) {
    const remark = board.plays ? board.caution || board.id : "Unpack anywhere, and run code.py";
    const href = `bytecade-${board.id}.zip`;
    const link = make("a", { href, download: href }, board.name, make("small", {}, remark));
    part("zips").append(make("li", {}, link));
  }
}

/** @returns {boolean} Whether the handheld is in sight. */
function showView() {
  const shown = location.hash === "#install" ? "install" : "play";
  for (const view of ["play", "install"]) {
    part(`${view}-view`).hidden = view !== shown;
    part(`to-${view}`).ariaCurrent = view === shown ? "page" : null;
  }
  return shown === "play" && !document.hidden;
}

/**
 * @param {Site} site
 * @param {Handheld} handheld
 */
async function play(site, handheld) {
  const boards = site.boards.filter((board) => board.plays);
  const names = boards.map((board) => board.name);
  const choice = element("board", HTMLSelectElement);
  for (const { id, name, model } of boards) {
    const detail = names.indexOf(name) === names.lastIndexOf(name) ? model.size.join("×") : id;
    choice.append(make("option", { value: id }, `${name} · ${detail}`));
  }
  const asked = new URLSearchParams(location.search);
  const seed = /^\d{1,9}$/.test(asked.get("seed") ?? "") ? Number(asked.get("seed")) : -1;
  const wanted = asked.get("board") ?? load("board");
  choice.selectedIndex = Math.max(
    0,
    boards.findIndex((board) => board.id === wanted),
  );

  /** @param {import("./handheld.js").Start} [start] */
  const switchOn = (start) => {
    const board = boards[choice.selectedIndex];
    part("keeping").textContent = board.nvmBytes
      ? "This browser keeps each board's scores."
      : `The ${board.name} has nowhere to keep scores or games, so here they are lost too.`;
    return Promise.all([showKeys(site, board), handheld.switchOn(board, { seed, ...start })]);
  };
  const focus = () => part("handheld").focus({ preventScroll: true });
  /** @param {string} game */
  const restart = (game) => switchOn({ game }).then(() => part("handheld").focus());

  // Someone who steps through the list with the arrows must keep the focus.
  let byPointer = false;
  choice.addEventListener("pointerdown", () => (byPointer = true));
  choice.addEventListener("keydown", () => (byPointer = false));
  choice.onchange = () => {
    store("board", choice.value);
    void (byPointer ? restart("") : switchOn());
  };
  part("restart").onclick = () => restart("");
  for (const { name, title } of site.games) {
    part("games").append(make("button", { onclick: () => restart(name) }, title));
    part("shared").hidden = false;
  }

  const watch = () => handheld.watch(showView());
  document.addEventListener("visibilitychange", watch);
  addEventListener("hashchange", () => {
    watch();
    focus();
  });
  addEventListener("pagehide", () => handheld.switchOff());
  addEventListener("pageshow", (event) => event.persisted && switchOn());
  watch();
  if (document.activeElement === document.body) focus();
  await switchOn({ game: asked.get("game") ?? "", demo: asked.has("demo") });
}

const canInstall = "showDirectoryPicker" in window;
part("installer").hidden = !canInstall;
part("no-installer").hidden = canInstall;
showView();
addEventListener("hashchange", showView);
try {
  const starting = loadPython();
  /** @type {Site} */
  const site = JSON.parse(await download("site.json"));
  part("version").textContent = site.version;
  showZips(site);
  const python = await starting;
  new Installer(site, python.installer);
  element("choose", HTMLButtonElement).disabled = false;
  await play(site, new Handheld(python, site.keys));
} catch (error) {
  const text = `Bytecade could not start. ${words(error)}`;
  part("cover-text").textContent = part("report").textContent = text;
}
