/** A text file in whichever encoding a phone, Windows or a spreadsheet saved it. Undefined if it is not text. */
export function decodeText(bytes: Uint8Array): string | undefined {
  const text = decode(bytes);
  const start = text.slice(0, 4096);
  // A stray control character is common in text. In a binary file they are everywhere.
  const controls = start.match(/[^\P{Cc}\s]/gu)?.length ?? 0;
  return controls > 2 + start.length / 50 ? undefined : text.replaceAll("\0", "");
}

function decode(bytes: Uint8Array): string {
  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || (first && second === 0))
    return new TextDecoder("utf-16le").decode(bytes);
  if ((first === 0xfe && second === 0xff) || (first === 0 && second))
    return new TextDecoder("utf-16be").decode(bytes);
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: false }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}
