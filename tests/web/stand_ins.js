// Runs before the page's own scripts. It stands in for the clock, the drive and a gamepad.

let now = 0;
const waiting = [];
// The editor draws itself in frames, and so its page has the real ones.
const isClocked = !location.pathname.endsWith("make.html");
if (isClocked) window.requestAnimationFrame = (frame) => waiting.push(frame);
if (!location.search.includes("offline")) delete Navigator.prototype.serviceWorker;

const text = (id) => document.getElementById(id).textContent;
const covered = () => !document.getElementById("cover").hidden;

// The answers that each sandbox owes.
const owed = new Map();
let onAnswer = () => {};
const { postMessage, close } = MessagePort.prototype;
MessagePort.prototype.postMessage = function (message) {
  if (!owed.has(this)) {
    this.addEventListener("message", ({ data }) => {
      if (owed.has(this) && !data?.aside) owed.set(this, owed.get(this) - 1);
      onAnswer();
    });
  }
  owed.set(this, (owed.get(this) ?? 0) + 1);
  postMessage.call(this, message);
};
MessagePort.prototype.close = function () {
  owed.delete(this);
  setTimeout(() => onAnswer());
  close.call(this);
};

window.settled = async () => {
  while ([...owed.values()].some((count) => count > 0)) {
    await new Promise((resolve) => (onAnswer = resolve));
  }
};

window.tick = (hertz = 60) => {
  now += 1000 / hertz;
  for (const frame of waiting.splice(0)) frame(now);
};

window.step = async (count, hertz = 60) => {
  for (; count > 0; count--) {
    window.tick(hertz);
    await window.settled();
  }
  await window.settled();
  if (covered()) throw new Error(text("cover-text"));
};

window.started = async () => {
  const deadline = Date.now() + 60_000;
  while (document.getElementById("handheld").ariaBusy === "true" && Date.now() < deadline) {
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
  // The first frame only starts the clock.
  if (isClocked) await window.step(1);
};

window.replay = async (events) => {
  for (const [type, code] of events) {
    if (type === "step") await window.step(code);
    else document.activeElement.dispatchEvent(new KeyboardEvent(type, { code, bubbles: true }));
  }
};

window.gamepads = [];
navigator.getGamepads = () => window.gamepads;

window.heard = [];
const setLevel = AudioParam.prototype.setTargetAtTime;
AudioParam.prototype.setTargetAtTime = function (level, ...times) {
  window.heard.push(level);
  return setLevel.call(this, level, ...times);
};

window.showDirectoryPicker = async () =>
  (await navigator.storage.getDirectory()).getDirectoryHandle("CIRCUITPY", { create: true });

window.fillDrive = async (files) => {
  await (await window.showDirectoryPicker()).remove({ recursive: true });
  for (const [path, data] of Object.entries(files)) {
    const names = path.split("/");
    let folder = await window.showDirectoryPicker();
    for (const name of names.slice(0, -1)) {
      folder = await folder.getDirectoryHandle(name, { create: true });
    }
    const file = await folder.getFileHandle(names.at(-1), { create: true });
    const stream = await file.createWritable();
    await stream.write(Uint8Array.from(data, (letter) => letter.charCodeAt(0)));
    await stream.close();
  }
};

window.readDrive = async (folder, prefix = "") => {
  const files = {};
  for await (const entry of (folder ?? (await window.showDirectoryPicker())).values()) {
    if (entry.kind === "directory") {
      Object.assign(files, await window.readDrive(entry, `${prefix}${entry.name}/`));
    } else {
      const bytes = new Uint8Array(await (await entry.getFile()).arrayBuffer());
      files[prefix + entry.name] = String.fromCharCode(...bytes);
    }
  }
  return files;
};

// After this many more writes, one fails with the exception of that name.
window.failing = { after: -1, name: "" };
const { createWritable } = FileSystemFileHandle.prototype;
FileSystemFileHandle.prototype.createWritable = async function () {
  if (window.failing.after-- === 0) throw new DOMException("", window.failing.name);
  return createWritable.call(this);
};

// From then on, whatever is made gains a `._` file, which goes when it does.
window.beMacOs = () => {
  const folders = FileSystemDirectoryHandle.prototype;
  const { getFileHandle, removeEntry } = folders;
  for (const method of ["getFileHandle", "getDirectoryHandle"]) {
    const get = folders[method];
    folders[method] = async function (name, options) {
      if (options?.create && !name.startsWith("._")) {
        const attributes = await getFileHandle.call(this, `._${name}`, options);
        if (!(await attributes.getFile()).size) {
          const stream = await attributes.createWritable();
          await stream.write(Uint8Array.of(0, 5, 22, 7));
          await stream.close();
        }
      }
      return get.call(this, name, options);
    };
  }
  folders.removeEntry = async function (name) {
    await removeEntry.call(this, name);
    await removeEntry.call(this, `._${name}`).catch(() => {});
  };
};

// Each change of a drawn button from up to down, however brief.
window.countPresses = (place) => {
  const drawn = document.querySelector(`[data-place=${place}]`);
  const toggle = drawn.classList.toggle.bind(drawn.classList);
  window.presses = 0;
  drawn.classList.toggle = (name, down) => {
    window.presses += down && !drawn.classList.contains(name);
    return toggle(name, down);
  };
};
