// A folder that the owner has chosen, as host/page.py describes it.

import { fromHex } from "./site.js";

// CircuitPython holds the last block that it was sent for a second before it writes it.
const BOARD_CACHE_MS = 1500;

/** @param {string} path */
const lastName = (path) => path.slice(path.lastIndexOf("/") + 1);

/** @param {FileSystemDirectoryHandle} root */
export function openFolder(root) {
  // Each look-up is a round trip to the browser, and most files share a few folders.
  const folders = new Map([["", root]]);

  /**
   * @param {string} path
   * @returns {Promise<FileSystemDirectoryHandle>}
   */
  async function above(path) {
    const place = path.slice(0, Math.max(path.lastIndexOf("/"), 0));
    const folder =
      folders.get(place) ?? (await (await above(place)).getDirectoryHandle(lastName(place)));
    folders.set(place, folder);
    return folder;
  }

  return {
    name: root.name || "That folder",

    /** @param {string} path */
    async entries(path) {
      const found = [];
      for await (const entry of (await above(path && `${path}/`)).values()) {
        found.push([entry.name, entry.kind === "directory"]);
      }
      return JSON.stringify(found);
    },

    /** @param {string} path */
    async read(path) {
      const file = await (await (await above(path)).getFileHandle(lastName(path))).getFile();
      const bytes = new Uint8Array(await file.arrayBuffer());
      return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
    },

    /**
     * @param {string} path
     * @param {string} hex
     */
    async write(path, hex) {
      const file = await (await above(path)).getFileHandle(lastName(path), { create: true });
      // The browser writes to a swap file, which takes the real one's place on closing.
      const stream = await file.createWritable();
      await stream.write(fromHex(hex));
      await stream.close();
    },

    /** @param {string} path */
    async make(path) {
      await (await above(path)).getDirectoryHandle(lastName(path), { create: true });
    },

    /** @param {string} path */
    async remove(path) {
      await (await above(path)).removeEntry(lastName(path));
      folders.delete(path);
    },

    settle: () => new Promise((resolve) => setTimeout(resolve, BOARD_CACHE_MS)),
  };
}

/** @typedef {ReturnType<typeof openFolder>} Folder */
