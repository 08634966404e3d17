// A folder that the owner has chosen, as host/page.py describes it.

import { fromHex, toHex } from "./bytes.js";

// CircuitPython holds the last block that it was sent for a second before it writes it.
const BOARD_CACHE_MS = 1500;

/** @param {string} path */
const lastName = (path) => path.slice(path.lastIndexOf("/") + 1);

/** @param {unknown} error */
function unlessNotFound(error) {
  if (!(error instanceof DOMException && error.name === "NotFoundError")) throw error;
}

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

  /**
   * macOS puts a `._` file beside whatever is made, and together they would fill a small drive.
   * @param {string} path
   * @param {(folder: FileSystemDirectoryHandle, name: string) => Promise<unknown>} make
   */
  async function withoutAttributes(path, make) {
    const folder = await above(path);
    const attributes = `._${lastName(path)}`;
    const theirs = await folder.getFileHandle(attributes).catch(unlessNotFound);
    await make(folder, lastName(path));
    if (!theirs) await folder.removeEntry(attributes).catch(unlessNotFound);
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
      return toHex(new Uint8Array(await file.arrayBuffer()));
    },

    /**
     * @param {string} path
     * @param {string} hex
     */
    write: (path, hex) =>
      withoutAttributes(path, async (folder, name) => {
        const file = await folder.getFileHandle(name, { create: true });
        // The browser writes to a swap file, which takes the real one's place on closing.
        const stream = await file.createWritable();
        await stream.write(fromHex(hex));
        await stream.close();
      }),

    /** @param {string} path */
    make: (path) =>
      withoutAttributes(path, (folder, name) => folder.getDirectoryHandle(name, { create: true })),

    /** @param {string} path */
    async remove(path) {
      const folder = await above(path);
      try {
        await folder.removeEntry(lastName(path));
      } catch (error) {
        // macOS removes a `._` file along with its partner.
        unlessNotFound(error);
        // This throws if it is the whole drive that has gone.
        await folder.keys().next();
      }
      folders.delete(path);
    },

    settle: () => new Promise((resolve) => setTimeout(resolve, BOARD_CACHE_MS)),
  };
}

/** @typedef {ReturnType<typeof openFolder>} Folder */
