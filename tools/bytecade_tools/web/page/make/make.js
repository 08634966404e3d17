// The page for making a game.

import { offerBoards } from "../boards.js";
import { downloadText } from "../downloads.js";
import { mainOf } from "../games/project.js";
import { Handheld } from "../handheld.js";
import { canInstall, Installer } from "../install.js";
import { forDrive, warmUp } from "../sandbox/players.js";
import { Save } from "../saves.js";
import { element, keepForOffline, make, part, say, words } from "../site.js";
import { load, store } from "../storage.js";
import { Checker } from "./checking.js";
import { Desk } from "./desk.js";
import { FileMenu } from "./file-menu.js";
import { FileView } from "./files.js";
import { GameMenu } from "./game-menu.js";
import { offerSearch } from "./kit.js";
import { offerTabs, showPanel, showView, toConsole } from "./panels.js";
import { share } from "./sharing.js";

/** @typedef {import("./editor.js").Mark} Mark */

// A real board, and one with little time and heap to spare.
const USUAL_BOARD = "pybadge";

/**
 * @param {import("../games/project.js").Project} project
 * @param {string} failure It starts with the file and the line, if one of the game's was running.
 * @returns {Mark | undefined}
 */
function markFor(project, failure) {
  const [, file, line, text] = failure.match(/^(.*?), line (\d+)\s*([^]*)/) ?? [];
  const paths = [mainOf(project), ...project.files.keys()];
  const path = paths.find((path) => file && `/${path}`.endsWith(`/${file}`));
  return path ? { path, line: Number(line), text, isFault: true } : undefined;
}

/**
 * @param {import("../site.js").Site} site
 * @param {import("./kit.js").Name[]} kit
 */
async function start(site, kit) {
  /** @type {Map<string, Save>} By board, for as long as this game is open. */
  const saves = new Map();
  const desk = new Desk((isAnother) => {
    games.refresh();
    view.refresh(isAnother);
    if (!isAnother) return;
    saves.clear();
    checker.forget();
    void run();
  });
  const view = new FileView(desk, kit, site.colours);
  const games = new GameMenu(site, desk);
  new FileMenu(desk, view, games);
  const board = offerBoards(site, [load("makersBoard"), USUAL_BOARD], () => {
    store("makersBoard", board().id);
    checker.show(board());
    void run();
  });
  const handheld = new Handheld(site.keys, { print: toConsole, fail });
  const checker = new Checker((marks) => view.editor.mark(marks), linkTo);
  const installer = new Installer(site);

  /** @param {Mark} mark */
  async function reveal({ path, line }) {
    await view.open(path);
    view.editor.goTo(line);
  }

  /**
   * @param {Mark} mark
   * @param {string} text
   */
  function linkTo(mark, text) {
    const onclick = async () => {
      showView("code");
      await reveal(mark);
      view.editor.view.focus();
    };
    return make("button", { className: `note ${mark.isFault ? "bad" : "warning"}`, onclick }, text);
  }

  /** @param {string} failure */
  function fail(failure) {
    const mark = markFor(desk.project, failure);
    toConsole(mark ? linkTo(mark, failure) : make("p", { className: "note bad" }, failure));
    showPanel("console");
    if (!mark) return;
    view.editor.mark([mark]);
    // Unless the maker is typing, or has gone on to something else.
    if (document.activeElement === part("handheld")) void reveal(mark);
  }

  async function run() {
    const { name, files } = desk.project;
    const save = saves.get(board().id) ?? new Save();
    saves.set(board().id, save);
    part("console").replaceChildren();
    view.editor.mark([]);
    await handheld.switchOn(board(), {
      project: { name, files: new Map(files) },
      save,
      waits: false,
    });
    warmUp();
  }

  function runAndPlay() {
    showView("game");
    showPanel("console");
    part("handheld").focus({ preventScroll: true });
    void run();
  }

  async function filesToSend() {
    const { files, faults } = await forDrive(desk.project);
    if (faults.length) throw new Error(`Nothing was sent. Mend this first: ${faults.join(" ")}`);
    return files;
  }

  part("run").onclick = part("restart").onclick = runAndPlay;
  addEventListener("keydown", (event) => {
    const isShortcut = (event.ctrlKey || event.metaKey) && ["Enter", "s"].includes(event.key);
    if (!isShortcut || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    if (!event.repeat) runAndPlay();
  });
  part("check").onclick = () => {
    showView("panels");
    showPanel("findings");
    void checker.check(desk.project, board);
  };
  part("share").onclick = () => share(desk.project);
  part("send").onclick = () => {
    element("sending", HTMLDialogElement).showModal();
    if (canInstall) void installer.send(desk.project.name, filesToSend);
  };
  document.addEventListener("visibilitychange", () => handheld.watch(!document.hidden));
  await games.openWhatIsAskedFor();
}

part("installer").hidden = !canInstall;
part("no-installer").hidden = canInstall;
part("notice").onclick = () => say("notice", "");
offerTabs();
offerSearch();
try {
  warmUp();
  const [site, kit] = await Promise.all(["site.json", "kit.json"].map(downloadText));
  await start(JSON.parse(site), JSON.parse(kit));
  keepForOffline();
} catch (error) {
  say("refused", `Bytecade could not start. ${words(error)}`);
}
