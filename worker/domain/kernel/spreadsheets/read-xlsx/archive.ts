/// <reference path="./saxen.d.ts" />
import { posix } from "node:path";
import { createInflateRaw } from "node:zlib";
import { Unzip, UnzipPassThrough } from "fflate";
import { Parser } from "saxen";
import { type LimitCounter, OverLimit } from "../workbook-limits";

export type Attributes = Partial<Record<string, string>>;

/** Listeners by the element's name, without its prefix. */
export interface Listeners {
  open?: Record<string, (attributes: Attributes, parent: string | undefined) => void>;
  /** `text` is that of an element with no children. */
  close?: Record<string, (text: string, parent: string | undefined) => void>;
  /** Parsing stops as soon as this returns true. */
  isDone?(): boolean;
}

export interface Archive {
  /** Streams one XML part (a file in the zip) to the listeners, without unpacking it whole in memory. */
  scan(path: string, listeners: Listeners): Promise<void>;
  count: LimitCounter;
}

const deflated = 8;
const chunkSize = 64 * 1024;
/** Excel nests about a dozen elements. */
const maxDepth = 50;
/** The parser rereads an unfinished tag or text with each chunk. A cell has at most 32,767 characters. */
const maxElementKb = 256;

/** Leaves a part compressed, so that zlib can inflate it later as a stream. */
class StillPacked extends UnzipPassThrough {
  static override compression = deflated;
}

/** Opens an `.xlsx` file as a zip. Unpacked bytes are counted, since a zip's stated sizes can lie. */
export function openArchive(bytes: Uint8Array, count: LimitCounter): Archive {
  const parts = new Map<string, { isPacked: boolean; chunks: Uint8Array[] }>();
  const unzip = new Unzip((file) => {
    count("parts");
    const chunks: Uint8Array[] = [];
    parts.set(normalizePath(file.name), { isPacked: file.compression === deflated, chunks });
    file.ondata = (error, chunk) => {
      if (error) throw error;
      chunks.push(chunk);
    };
    file.start();
  });
  unzip.register(StillPacked);
  unzip.push(bytes, true);

  async function scan(path: string, listeners: Listeners): Promise<void> {
    const part = parts.get(normalizePath(path));
    if (!part) throw new Error("A part is missing");
    const stored = Buffer.concat(part.chunks);
    const chunks = () => (part.isPacked ? createInflateRaw({ chunkSize }).end(stored) : slices(stored));
    // Unpacking is far quicker than parsing, so a part that will be read whole is measured first.
    if (!listeners.isDone) for await (const { length } of chunks()) count("unpackedBytes", length);
    const [parser, decoder] = [parserFor(listeners), new TextDecoder()];
    for await (const chunk of chunks()) {
      if (listeners.isDone) count("unpackedBytes", chunk.length);
      parser.write(decoder.decode(chunk, { stream: true }));
      if (listeners.isDone?.()) return;
    }
    parser.end();
  }
  return { scan, count };
}

/** XML has two spellings of true. */
export function isTrue(value: string | undefined): boolean {
  return value === "1" || value === "true";
}

const entities: Attributes = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };

/** Undoes XML's entities, and the `_x000D_` with which Excel writes a control character. */
export function unescapeXml(text: string): string {
  // V8 stores a long substring as a view of its parent string. Copying it lets the whole chunk be freed.
  const own = text.length > 12 ? Buffer.from(text).toString() : text;
  return own.replace(
    /&(amp|lt|gt|quot|apos);|&#(x[\da-fA-F]+|\d+);|_(x[\dA-F]{4})_/g,
    (_, name, code, control) => entities[name] ?? String.fromCodePoint(Number(`0${code ?? control}`)),
  );
}

function normalizePath(path: string): string {
  return posix.join("/", path.replaceAll("\\", "/")).toLowerCase();
}

function* slices(bytes: Uint8Array): Generator<Uint8Array> {
  for (let at = 0; at < bytes.length; at += chunkSize) yield bytes.subarray(at, at + chunkSize);
}

function parserFor(listeners: Listeners): { write(xml: string): void; end(): void } {
  const open = new Map(Object.entries(listeners.open ?? {}));
  const close = new Map(Object.entries(listeners.close ?? {}));
  const path: string[] = [];
  let text = "";
  let sinceLastTag = 0;
  const parser = new Parser()
    .on("openTag", (prefixed, attributes) => {
      const name = prefixed.slice(prefixed.indexOf(":") + 1);
      open.get(name)?.(attributes(), path.at(-1));
      if (path.push(name) > maxDepth) throw new OverLimit(`${maxDepth} levels of XML`);
      text = "";
      sinceLastTag = 0;
    })
    .on("text", (more) => (text += more))
    .on("cdata", (more) => (text += more.replaceAll("&", "&amp;")))
    .on("closeTag", () => {
      close.get(path.pop() ?? "")?.(unescapeXml(text), path.at(-1));
      text = "";
    });
  return {
    write(xml) {
      sinceLastTag += xml.length;
      parser.write(xml);
      if (sinceLastTag > maxElementKb * 1024) throw new OverLimit(`${maxElementKb} kB in one XML element`);
    },
    end: () => parser.end(),
  };
}
