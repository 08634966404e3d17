// The list from which a board is chosen.

import { element, make } from "./site.js";

/**
 * @param {import("./site.js").Site} site
 * @param {string[]} wanted Ids, of which the first that is known is chosen.
 * @param {(byPointer: boolean) => void} changed Someone with the arrows must keep the focus.
 * @returns {() => import("./site.js").Board} Says which is chosen.
 */
export function offerBoards(site, wanted, changed) {
  const boards = site.boards.filter((board) => board.plays);
  const names = boards.map((board) => board.name);
  const choice = element("board", HTMLSelectElement);
  for (const { id, name, model } of boards) {
    const detail = names.indexOf(name) === names.lastIndexOf(name) ? model.size.join("×") : id;
    choice.append(make("option", { value: id }, `${name} · ${detail}`));
  }
  choice.value = wanted.find((id) => boards.some((board) => board.id === id)) ?? boards[0].id;
  let byPointer = false;
  choice.addEventListener("pointerdown", () => (byPointer = true));
  choice.addEventListener("keydown", () => (byPointer = false));
  choice.onchange = () => changed(byPointer);
  return () => boards[choice.selectedIndex];
}
