// Reads Tiled's maps, in XML or JSON, into the shape that cartridge/formats.py takes.

import { DOMParser, onErrorStopParsing, XMLSerializer } from "@xmldom/xmldom";
import { Decompress } from "fzstd";

import { decode, encode, fromBase64, through } from "../bytes.js";
import { beside } from "./project.js";

/**
 * @typedef {import("../bytes.js").Files} Files
 * @typedef {import("@xmldom/xmldom").Element} Tag
 * @typedef {Record<string, any>} Table As Tiled's JSON has it, which varies with the kind.
 */

// Four bytes a cell, for the largest map that a board takes.
const MOST_LAYER_BYTES = 4 * 256 * 256;
const WORDS = "name type class source template orientation objectalignment encoding compression";
const FLAGS = ["visible", "infinite"];
/** @type {Record<string, string>} */
const LAYER_TYPES = { layer: "tilelayer", objectgroup: "objectgroup", group: "group" };
/** @type {Record<string, string>} */
const LISTS = { tileset: "tilesets", tile: "tiles", object: "objects", chunk: "chunks" };

/** @param {string} text */
const isXml = (text) => text.trimStart().startsWith("<");

/** @param {string} text */
const parseXml = (text) =>
  new DOMParser({ onError: onErrorStopParsing }).parseFromString(text.trimStart(), "text/xml");

/** @param {Tag} tag */
const tagsIn = (tag) =>
  /** @type {Tag[]} */ ([...tag.childNodes].filter((node) => node.nodeType === 1));

/** @param {Tag} tag */
function property(tag) {
  const text = tag.getAttribute("value") ?? tag.textContent ?? "";
  const type = tag.getAttribute("type") ?? "";
  const isNumber = ["int", "float", "object"].includes(type);
  const value = isNumber ? Number(text) : type === "bool" ? text === "true" : text;
  return { name: tag.getAttribute("name"), type, value };
}

/**
 * @param {Tag} tag A `data` or a `chunk`.
 * @param {string | null} encoding
 */
function cellsIn(tag, encoding) {
  const text = (tag.textContent ?? "").trim();
  if (encoding === "base64") return text;
  if (encoding) return text ? text.split(",").map(Number) : [];
  return tagsIn(tag).map((tile) => Number(tile.getAttribute("gid")));
}

/**
 * @param {Tag} tag
 * @returns {Table}
 */
function tableOf(tag) {
  /** @type {Table} */
  const table = {};
  for (const { name, value } of tag.attributes) {
    const isWord = WORDS.split(" ").includes(name) || Number.isNaN(Number(value));
    table[name] = FLAGS.includes(name) ? value !== "0" : isWord ? value : Number(value);
  }
  for (const inner of tagsIn(tag)) {
    const kind = inner.tagName;
    if (kind === "properties") table.properties = tagsIn(inner).map(property);
    else if (kind === "image") table.image = inner.getAttribute("source");
    else if (kind === "text") table.text = { text: inner.textContent };
    else if (kind === "data") {
      const encoding = inner.getAttribute("encoding");
      const chunks = tagsIn(inner).filter((part) => part.tagName === "chunk");
      table.compression = inner.getAttribute("compression");
      table.chunks = chunks.map((chunk) => ({ ...tableOf(chunk), data: cellsIn(chunk, encoding) }));
      if (!chunks.length) table.data = cellsIn(inner, encoding);
    } else if (Object.hasOwn(LAYER_TYPES, kind)) {
      (table.layers ??= []).push({ name: "", ...tableOf(inner), type: LAYER_TYPES[kind] });
    } else if (Object.hasOwn(LISTS, kind)) (table[LISTS[kind]] ??= []).push(tableOf(inner));
  }
  return table;
}

/**
 * @param {Files} files
 * @param {string} path
 * @returns {Table}
 */
function read(files, path) {
  const file = files.get(path);
  if (!file) throw new Error(`there is no ${path}`);
  const text = decode(file);
  if (!text.trim()) throw new Error(`${path} is empty`);
  return isXml(text)
    ? tableOf(/** @type {Tag} */ (parseXml(text).documentElement))
    : JSON.parse(text);
}

/** @param {Uint8Array} packed */
function fromZstd(packed) {
  /** @type {number[]} */
  const bytes = [];
  const stream = new Decompress((piece) => {
    if (bytes.length + piece.length > MOST_LAYER_BYTES) throw new Error("a layer is too large");
    for (const byte of piece) bytes.push(byte);
  });
  stream.push(packed, true);
  return Uint8Array.from(bytes);
}

/**
 * @param {string} text
 * @param {string | null} compression
 */
async function numbersIn(text, compression) {
  const packed = fromBase64(text);
  const stream = new DecompressionStream(compression === "gzip" ? "gzip" : "deflate");
  const bytes = !compression
    ? packed
    : compression === "zstd"
      ? fromZstd(packed)
      : await through(packed, stream, MOST_LAYER_BYTES);
  if (!bytes) throw new Error("a layer is too large");
  return [...new Uint32Array(bytes.buffer)];
}

/**
 * In the order in which they are drawn, without their groups.
 * @param {Table} holder
 * @returns {Table[]}
 */
export const layersOf = (holder) =>
  (holder.layers ?? []).flatMap((/** @type {Table} */ layer) =>
    layer.type === "group" ? layersOf(layer) : [layer],
  );

/**
 * @param {Files} files
 * @param {string} path The map's.
 * @param {Table} map
 * @param {Table} thing
 */
function fromTemplate(files, path, map, thing) {
  const place = beside(path, thing.template);
  const template = read(files, place);
  const model = { ...(template.object ?? template.objects[0]) };
  const own = template.tileset ?? template.tilesets?.[0];
  if (model.gid && own) {
    const source = beside(place, own.source);
    const tileset = map.tilesets.find((/** @type {Table} */ each) => each.source === source);
    if (!tileset) throw new Error(`it does not use ${source}, as ${place} does`);
    model.gid += tileset.firstgid - own.firstgid;
  }
  const properties = [...(model.properties ?? []), ...(thing.properties ?? [])];
  return { ...model, ...thing, properties };
}

/**
 * With its tilesets and templates in their places, and every path from the game's folder.
 * @param {Files} files
 * @param {string} path
 */
export async function readMap(files, path) {
  try {
    const map = read(files, path);
    map.layers ??= [];
    map.tilesets = (map.tilesets ?? []).map((/** @type {Table} */ named) => {
      const source = named.source ? beside(path, named.source) : path;
      const tileset = named.source ? read(files, source) : named;
      const image = tileset.image && beside(source, tileset.image);
      return { ...tileset, firstgid: named.firstgid, source, image };
    });
    for (const layer of layersOf(map)) {
      for (const part of [layer, ...(layer.chunks ?? [])]) {
        if (typeof part.data === "string")
          part.data = await numbersIn(part.data, layer.compression);
      }
      layer.objects = (layer.objects ?? []).map((/** @type {Table} */ thing) =>
        thing.template ? fromTemplate(files, path, map, thing) : thing,
      );
    }
    return map;
  } catch (cause) {
    const why = cause instanceof Error ? cause.message.split("\n")[0] : cause;
    throw new Error(`it cannot be read as a map (${why}). Save it again from Tiled`, { cause });
  }
}

/**
 * The same file, but for its size and the cells of its layers of tiles.
 * @param {Uint8Array} file
 * @param {number} width
 * @param {number} height
 * @param {number[][]} layers
 */
export function withCells(file, width, height, layers) {
  const text = decode(file);
  if (!isXml(text)) {
    const map = { ...JSON.parse(text), width, height };
    const tiled = layersOf(map).filter((layer) => layer.type === "tilelayer");
    tiled.forEach((layer, at) => {
      const plain = { encoding: undefined, compression: undefined };
      Object.assign(layer, plain, { width, height, data: layers[at] });
    });
    return encode(`${JSON.stringify(map)}\n`);
  }
  const xml = parseXml(text);
  const tags = [...xml.getElementsByTagName("layer")];
  for (const tag of [/** @type {Tag} */ (xml.documentElement), ...tags]) {
    tag.setAttribute("width", String(width));
    tag.setAttribute("height", String(height));
  }
  tags.forEach((tag, at) => {
    const [data] = tag.getElementsByTagName("data");
    const rows = Array.from({ length: height }, (_, y) =>
      layers[at].slice(y * width, (y + 1) * width),
    );
    data.setAttribute("encoding", "csv");
    data.removeAttribute("compression");
    data.textContent = `\n${rows.join(",\n")}\n`;
  });
  return encode(`${new XMLSerializer().serializeToString(xml).trimEnd()}\n`);
}
