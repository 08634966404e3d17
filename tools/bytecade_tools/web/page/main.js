// The page that plays and installs.

import { offerBoards } from "./boards.js";
import { downloadText, example } from "./downloads.js";
import { Handheld } from "./handheld.js";
import { LINK_START, readLink } from "./games/link.js";
import { EXAMPLE_START } from "./games/project.js";
import { canInstall, Installer } from "./install.js";
import { warmUp } from "./sandbox/players.js";
import { linkedSave, Save } from "./saves.js";
import { element, keepForOffline, make, part, say, words } from "./site.js";
import { load, store } from "./storage.js";

/**
 * @typedef {import("./site.js").Site} Site
 * @typedef {object} Guest A game that has a handheld and a save to itself.
 * @property {import("./games/project.js").Project} project
 * @property {(board: string) => Save | Promise<Save>} save
 */

/** The part of the address that names a guest, if it does. */
const guestNamed = () =>
  [LINK_START, EXAMPLE_START].some((start) => location.hash.startsWith(start)) ? location.hash : "";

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
 * @param {string} hash
 * @returns {Promise<Guest>}
 */
async function openGuest(site, hash) {
  if (hash.startsWith(LINK_START)) {
    const project = await readLink(hash);
    const about = "Someone sent you this game. It runs apart from your own saves and games.";
    introduce(project.name, about, hash);
    return { project, save: (board) => linkedSave(hash, board) };
  }
  const found = site.examples.find(({ name }) => EXAMPLE_START + name === hash);
  if (!found) throw new Error("This site has no such example.");
  introduce(found.title, "An example, made with the same kit that you can use.", hash);
  const save = (/** @type {string} */ board) => new Save(`nvm.${board}.${found.name}`);
  return { project: await example(found.name), save };
}

/**
 * @param {string} title
 * @param {string} about
 * @param {string} hash
 */
function introduce(title, about, hash) {
  document.title = `${title} · Bytecade`;
  part("title").textContent = title;
  part("about").textContent = about;
  element("edit-copy", HTMLAnchorElement).href = `make.html${hash}`;
  part("edit-copy").hidden = false;
  part("shared").hidden = part("to-board").hidden = true;
}

/**
 * The game that `?game=` names. It leaves the address, so that a reload offers Continue.
 * @param {Site} site
 */
function takeGameAskedFor(site) {
  const address = new URL(location.href);
  const asked = address.searchParams.get("game") ?? "";
  const wanted = asked.trim().toLowerCase();
  const names = [...site.builtIn, ...site.games.map((game) => game.name)];
  const game = names.find((name) => name === wanted) ?? names.find((it) => it === `${wanted}.py`);
  const offered = site.examples.find(({ name }) => [name, `${name}.py`].includes(wanted));
  if (!game && offered) address.hash = EXAMPLE_START + offered.name;
  else if (!game && wanted) {
    say("mistake", `This site has no game called “${asked}”. It has ${names.join(", ")}.`);
  }
  if (!address.searchParams.has("demo")) address.searchParams.delete("game");
  history.replaceState(null, "", address);
  return game ?? "";
}

/** @param {Site} site */
async function play(site) {
  const asked = new URLSearchParams(location.search);
  const seed = /^\d{1,9}$/.test(asked.get("seed") ?? "") ? Number(asked.get("seed")) : -1;
  const first = takeGameAskedFor(site);
  const hash = guestNamed();
  addEventListener("hashchange", () => {
    if (guestNamed() === hash) return;
    history.scrollRestoration = "manual";
    location.reload();
  });
  for (const { name, title } of site.games) {
    part("games").append(make("button", { onclick: () => restart(name) }, title));
    part("shared").hidden = false;
  }
  for (const { name, title } of site.examples.slice(1)) {
    part("examples").append(make("a", { href: EXAMPLE_START + name, className: "button" }, title));
  }
  const chosen = offerBoards(site, [asked.get("board") ?? load("board")], (byPointer) => {
    store("board", chosen().id);
    void (byPointer ? restart("") : switchOn(""));
  });
  const guest = await (hash &&
    openGuest(site, hash).catch((error) => say("mistake", words(error))));
  const handheld = new Handheld(site.keys);
  /** @type {Map<string, Save>} Each holds what a browser has refused to store. */
  const saves = new Map();

  /** @param {string} game */
  async function switchOn(game, demo = false) {
    const board = chosen();
    part("handheld").ariaBusy = "true";
    part("keeping").textContent = board.nvmBytes
      ? "This browser keeps each board's scores."
      : `The ${board.name} has nowhere to keep scores or games, so here they are lost too.`;
    const { id } = board;
    const save = saves.get(id) ?? (guest ? await guest.save(id) : new Save(`nvm.${id}`));
    saves.set(id, save);
    await handheld.switchOn(board, {
      save,
      game,
      demo,
      seed,
      ...(guest && { project: guest.project }),
    });
  }
  /** @param {string} game */
  const restart = (game) => switchOn(game).then(() => part("handheld").focus());
  part("restart").onclick = () => restart("");

  const focus = () => part("handheld").focus({ preventScroll: true });
  const watch = () => handheld.watch(showView());
  document.addEventListener("visibilitychange", watch);
  addEventListener("hashchange", () => {
    watch();
    focus();
  });
  watch();
  if (document.activeElement === document.body) focus();
  await switchOn(first, asked.has("demo"));
}

part("installer").hidden = !canInstall;
part("no-installer").hidden = canInstall;
showView();
addEventListener("hashchange", showView);
try {
  warmUp();
  /** @type {Site} */
  const site = JSON.parse(await downloadText("site.json"));
  part("version").textContent = site.version;
  showZips(site);
  new Installer(site);
  await play(site);
  keepForOffline();
} catch (error) {
  const text = `Bytecade could not start. ${words(error)}`;
  part("cover-text").textContent = part("report").textContent = text;
}
