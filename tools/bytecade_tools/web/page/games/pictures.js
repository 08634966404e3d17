// PNGs, to and from their pixels.

import { fromBase64 } from "../bytes.js";

// As cartridge/formats.py has it. A small file can claim any size, so this is asked first.
const MOST_PIXELS = 320 * 240;
const SIZE_AT = 16;

/** @param {OffscreenCanvas} canvas */
const contextOf = (canvas) =>
  /** @type {OffscreenCanvasRenderingContext2D} */ (
    canvas.getContext("2d", { willReadFrequently: true })
  );

/**
 * @param {number} width
 * @param {number} height
 */
export function checkPictureSize(width, height) {
  if (width * height > MOST_PIXELS) {
    throw new Error(`it is ${width}x${height}, and a board has no room for over 320x240 pixels`);
  }
}

/** @param {import("../bytes.js").Bytes} file */
export async function readPicture(file) {
  const notOne = new Error("it is not a picture. Export it as a PNG");
  const start = String.fromCharCode(...file.subarray(0, SIZE_AT));
  if (!start.startsWith("\x89PNG") || !start.endsWith("IHDR") || file.length < SIZE_AT + 8) {
    throw notOne;
  }
  const header = new DataView(file.buffer, file.byteOffset + SIZE_AT);
  checkPictureSize(header.getUint32(0), header.getUint32(4));
  // The numbers as they are stored, which is what the command takes.
  const bitmap = await createImageBitmap(new Blob([file]), {
    colorSpaceConversion: "none",
    premultiplyAlpha: "none",
  }).catch(() => Promise.reject(notOne));
  const context = contextOf(new OffscreenCanvas(bitmap.width, bitmap.height));
  context.drawImage(bitmap, 0, 0);
  return context.getImageData(0, 0, bitmap.width, bitmap.height);
}

/** @param {ImageData} image */
export function canvasOf(image) {
  const canvas = new OffscreenCanvas(image.width, image.height);
  contextOf(canvas).putImageData(image, 0, 0);
  return canvas;
}

/**
 * At once, so that a stroke is saved before anything else can happen. A worker cannot do this.
 * @param {ImageData} image
 */
export function writePicture(image) {
  const { width, height } = image;
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return fromBase64(canvas.toDataURL().split(",")[1]);
}
