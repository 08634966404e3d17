// Offers a game's link, to be copied or scanned.

import { encode } from "uqr";

import { makeLink } from "../games/link.js";
import { element, make, note, part, words } from "../site.js";

// What the largest QR code holds, with the least correction of errors.
const MOST_IN_A_CODE = 2953;
const QUIET_CELLS = 4;
const WIDEST_PIXELS = 438;

/** @param {string} link */
function codeFor(link) {
  const { size, data } = encode(link, { ecc: "L", border: QUIET_CELLS });
  const canvas = make("canvas", {
    width: size,
    height: size,
    role: "img",
    ariaLabel: "Its QR code",
  });
  const pixels = Uint32Array.from(data.flat(), (isDark) => (isDark ? 0xff000000 : 0xffffffff));
  canvas
    .getContext("2d")
    ?.putImageData(new ImageData(new Uint8ClampedArray(pixels.buffer), size), 0, 0);
  canvas.style.width = `${size * Math.floor(WIDEST_PIXELS / size)}px`;
  return canvas;
}

/** @param {string} link */
function offer(link) {
  const box = make("input", { id: "link", readOnly: true, value: link, ariaLabel: "The link" });
  box.onfocus = () => box.select();
  const copy = make("button", { className: "primary", autofocus: true }, "Copy the link");
  copy.onclick = async () => {
    try {
      await navigator.clipboard.writeText(link);
      copy.textContent = "Copied";
    } catch {
      box.focus();
      copy.textContent = "Copy it from the box";
    }
  };
  const count = `It has ${link.length.toLocaleString("en")} characters`;
  const isLocal = /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);
  return [
    make("p", {}, "The whole game is in this link, as it is now. Nothing is uploaded."),
    ...(isLocal
      ? [note("warning", "This site is served only to this computer, and so is the link.")]
      : []),
    box,
    make(
      "div",
      { className: "row" },
      copy,
      make("a", { href: link, target: "_blank", className: "button" }, "Try it"),
    ),
    link.length <= MOST_IN_A_CODE
      ? codeFor(link)
      : note("", `${count}, and a QR code holds only ${MOST_IN_A_CODE.toLocaleString("en")}.`),
  ];
}

/** @param {import("../games/project.js").Project} project */
export async function share(project) {
  const parts = await makeLink(project).then(
    (fragment) => offer(new URL(`./${fragment}`, location.href).href),
    (error) => [note("bad", words(error))],
  );
  part("link-parts").replaceChildren(...parts);
  element("sharing", HTMLDialogElement).showModal();
}
