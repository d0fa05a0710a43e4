import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";

/** A whole number from 0 up to, but not including, `below`. */
export type Draw = (below: number) => number;

/** Pieces that mean something to one of the readers, or to the text under them. */
const tokens = [
  ...`0 1 5 9 00 233 +233 0240000011 2.33E+11 1e999 1,000 .5 gb mb GHS ₵ x2 mtn AT each total Phone 10:15 05/03
  Reference: Balance: Confirmed. " "" ' , ; | . : - ( ) [ ] * ~ = < > & ５ ٥ ½ ﷺ İ 5️⃣ 🔟 __proto__`.split(
    /\s+/,
  ),
  ...[" ", "\t", "\n", "\r", "\0", "\u00a0", "\u200b", "\u202e", "\u0301", "\ud800", "\ufeff"],
];
const xmlTokens = [
  ...[
    "0",
    "-1",
    "1e999",
    "99999999999",
    "A1",
    "XFD1",
    "A1048576",
    "ZZZZZZ9",
    "s",
    "d",
    "e",
    "b",
    "inlineStr",
  ],
  ...["", "&#48;", "&#x110000;", "&bad;", "<![CDATA[5]]>", "../x", "__proto__", "A 9999999", "A9e7"],
];

export function pick<T>(draw: Draw, items: readonly T[]): T {
  return items[draw(items.length)] as T;
}

/** Cuts, repeats and splices in a few places. A repeat is now and then thousands long. */
export function mutateText(draw: Draw, sample: string): string {
  let text = sample;
  for (let edits = draw(5); edits > 0; edits--) {
    const from = draw(text.length + 1);
    const to = from + draw(draw(4) === 0 ? 30 : 3);
    const piece = draw(3) === 0 ? text.slice(from, to) : pick(draw, tokens);
    const times = draw(100) === 0 ? draw(3000) : draw(3);
    text = text.slice(0, from) + piece.repeat(times) + text.slice(to);
  }
  return text;
}

export function mutateBytes(draw: Draw, sample: Uint8Array): Uint8Array {
  const bytes = Uint8Array.from(draw(5) === 0 ? sample.subarray(0, draw(sample.length)) : sample);
  for (let edits = draw(4); edits > 0; edits--) bytes[draw(bytes.length)] = draw(256);
  return bytes;
}

/** Changes one part inside a sound zip, so that the damage reaches the sheet's reader. */
export function mutateWorkbook(draw: Draw, workbook: Uint8Array): Uint8Array {
  const parts = unzipSync(workbook);
  const names = Object.keys(parts);
  const name = pick(draw, draw(3) === 0 ? names : names.filter((one) => /sheet1|shared/.test(one)));
  const xml = strFromU8(parts[name] ?? new Uint8Array());
  const changed =
    draw(2) === 0
      ? mutateText(draw, xml)
      : xml.replace(/(?<==")[^"]*|(?<=<v>)[^<]*/g, (value) =>
          draw(25) === 0 ? pick(draw, xmlTokens) : value,
        );
  return zipSync({ ...parts, [name]: strToU8(changed) });
}
