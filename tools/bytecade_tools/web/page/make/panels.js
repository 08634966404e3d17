// Which panel is under the handheld, which part a phone shows, and the console.

import { part } from "../site.js";

const MOST_PIECES = 400;

/**
 * @param {string} bar
 * @param {"view" | "panel"} key
 * @param {string} chosen
 */
function press(bar, key, chosen) {
  for (const tab of part(bar).querySelectorAll("button")) {
    tab.ariaPressed = String(tab.dataset[key] === chosen);
  }
}

/** @param {string} view "code", "game" or "panels". */
export function showView(view) {
  document.body.dataset.view = view;
  press("views", "view", view);
  dispatchEvent(new Event("resize"));
}

/** @param {string} id */
export function showPanel(id) {
  for (const panel of part("panels").querySelectorAll(".panel"))
    part(panel.id).hidden = panel.id !== id;
  press("panel-tabs", "panel", id);
}

export function offerTabs() {
  for (const tab of part("views").querySelectorAll("button")) {
    tab.onclick = () => showView(tab.dataset.view ?? "");
  }
  for (const tab of part("panel-tabs").querySelectorAll("button")) {
    tab.onclick = () => showPanel(tab.dataset.panel ?? "");
  }
  showView("code");
  showPanel("console");
}

let isScrollDue = false;

/** @param {Node | string} piece The oldest go, so that a game may print for ever. */
export function toConsole(piece) {
  const log = part("console");
  log.append(piece);
  while (log.childNodes.length > MOST_PIECES) log.firstChild?.remove();
  if (isScrollDue) return;
  isScrollDue = true;
  setTimeout(() => {
    isScrollDue = false;
    log.scrollTop = log.scrollHeight;
  }, 50);
}
