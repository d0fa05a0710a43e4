import { isUtf8 } from "node:buffer";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";

/** Decodes a text file saved by a phone, Windows or a spreadsheet. Returns undefined if it is not text. */
export function decodeText(bytes: Uint8Array): string | undefined {
  // The Encoding Standard's "decode": a byte order mark overrules the encoding that is named.
  const text = legacyHookDecode(bytes, isUtf8(bytes) ? "utf-8" : "windows-1252");
  // UTF-16 with no byte order mark has a NUL beside each Latin letter, and reads correctly without them.
  return isBinary(text.slice(0, 4096)) ? undefined : text.replaceAll("\0", "");
}

/** A stray control character is common in text. In a binary file they are everywhere, as are runs of NULs. */
function isBinary(start: string): boolean {
  return (start.match(/\0\0|[^\P{Cc}\s\0]/gu)?.length ?? 0) > 2 + start.length / 50;
}
