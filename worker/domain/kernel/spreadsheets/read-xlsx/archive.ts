/// <reference path="./saxen.d.ts" />
import { posix } from "node:path";
import { createInflateRaw } from "node:zlib";
import { Unzip, UnzipPassThrough } from "fflate";
import { Parser } from "saxen";
import { type Count, OverLimit } from "../workbook-limits";

export type Attributes = Partial<Record<string, string>>;

/** Listeners by the element's name, without its prefix. */
export interface Listeners {
  open?: Record<string, (attributes: Attributes, parent: string | undefined) => void>;
  /** `text` is that of an element with no children. */
  close?: Record<string, (text: string, parent: string | undefined) => void>;
  /** The rest of the part is skipped once this is true. */
  isDone?(): boolean;
}

export interface Archive {
  /** Streams one XML part past the listeners, so that it is never held whole. */
  scan(path: string, listeners: Listeners): Promise<void>;
  count: Count;
}

const deflated = 8;
const chunkSize = 64 * 1024;
/** Excel nests about a dozen elements. */
const maxDepth = 50;
/** The parser holds an unfinished tag or text, and reads it again with each chunk. A cell is at most 32,767 characters. */
const maxElementKb = 256;

/** Leaves a part packed, so that zlib can unpack it later at the pace of its reader. */
class StillPacked extends UnzipPassThrough {
  static override compression = deflated;
}

/** The zip that an `.xlsx` file is. What comes out is counted, since the sizes that a zip states can lie. */
export function openArchive(bytes: Uint8Array, count: Count): Archive {
  const parts = new Map<string, { isPacked: boolean; chunks: Uint8Array[] }>();
  const unzip = new Unzip((file) => {
    count("parts");
    const chunks: Uint8Array[] = [];
    parts.set(keyOf(file.name), { isPacked: file.compression === deflated, chunks });
    file.ondata = (error, chunk) => {
      if (error) throw error;
      chunks.push(chunk);
    };
    file.start();
  });
  unzip.register(StillPacked);
  unzip.push(bytes, true);

  async function scan(path: string, listeners: Listeners): Promise<void> {
    const part = parts.get(keyOf(path));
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
export function unescaped(text: string): string {
  // V8 keeps a long substring as a view of its whole chunk, which a copy lets go.
  const own = text.length > 12 ? Buffer.from(text).toString() : text;
  return own.replace(
    /&(amp|lt|gt|quot|apos);|&#(x[\da-fA-F]+|\d+);|_(x[\dA-F]{4})_/g,
    (_, name, code, control) => entities[name] ?? String.fromCodePoint(Number(`0${code ?? control}`)),
  );
}

function keyOf(path: string): string {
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
      close.get(path.pop() ?? "")?.(unescaped(text), path.at(-1));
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
