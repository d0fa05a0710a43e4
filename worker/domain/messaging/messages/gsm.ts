import { plainCedis, sumOf } from "#values/money";
import { cleanLine } from "#values/text";

/** The most that is billed as one SMS. */
export const maxSmsLength = 160;

/** GSM-7 without its extension table, so that each character is one septet. */
const outsideAlphabet = /[^A-Za-z0-9 !"#%&'()*+,\-./:;<=>?@_$£¥¤§¡¿èéùìòàäöñüåæøßÇØÅÆÉÄÖÑÜΔΦΓΛΩΠΨΣΘΞ]/gu;

/** The rest of GSM-7. Each takes two septets. */
const extensionTable = /[\^{}\\[\]~|€]/;

const lookalikes: [RegExp, string][] = [
  [/(?:GH)?[₵¢] ?/gi, "GHS "],
  [/€ ?/g, "EUR "],
  [/[‘’‚`´]/g, "'"],
  [/[“”„«»]/g, '"'],
  [/[\p{Pd}−~]/gu, "-"],
  [/[[{]/g, "("],
  [/[\]}]/g, ")"],
  [/[\\|]/g, "/"],
  // The letters of Akan, Ewe and Ga.
  [/[ɛε]/g, "e"],
  [/Ɛ/g, "E"],
  [/ɔ/g, "o"],
  [/Ɔ/g, "O"],
  [/ŋ/g, "ng"],
  [/Ŋ/g, "Ng"],
  [/ɖ/g, "d"],
  [/Ɖ/g, "D"],
  [/ƒ/g, "f"],
  [/Ƒ/g, "F"],
  [/ʋ/g, "v"],
  [/Ʋ/g, "V"],
];

/** Converts text to GSM-7 and cuts it to fit. Any other character would triple the cost, or be garbled. */
export function toGsm(typed: string, maxLength = maxSmsLength): string {
  const plain = lookalikes.reduce((text, [odd, usual]) => text.replace(odd, usual), cleanLine(typed));
  const text = cleanLine(
    plain.replace(outsideAlphabet, (odd) => odd.normalize("NFKD").replace(outsideAlphabet, "")),
  );
  return text.length > maxLength ? `${text.slice(0, maxLength - 3).trimEnd()}...` : text;
}

/** As `toGsm` for a text of any length. It keeps line breaks, and the extension table, which links may need. */
export function toLongGsm(typed: string): string {
  const convert = (word: string): string =>
    costlyCharacters(word).length > 0 ? toGsm(word, Infinity) : word;
  return typed
    .split("\n")
    .map((line) => cleanLine(line.replace(/\S+/g, convert)))
    .join("\n")
    .trim();
}

/** How many SMS a text is billed as. Each part of a long one gives up some room to a header. */
export function smsParts(text: string): number {
  const isGsm = costlyCharacters(text).length === 0;
  const [alone, inPart] = isGsm ? [maxSmsLength, 153] : [70, 67];
  const sizes = [...text].map((one) => (isGsm && extensionTable.test(one) ? 2 : one.length));
  if (sumOf(sizes, (size) => size) <= alone) return 1;
  let [parts, used] = [1, 0];
  // A character of two units is never split between parts.
  for (const size of sizes) [parts, used] = used + size > inPart ? [parts + 1, size] : [parts, used + size];
  return parts;
}

/** The characters outside GSM-7. Any one of them turns the whole text into UCS-2. */
export function costlyCharacters(text: string): string[] {
  const odd = text.match(outsideAlphabet) ?? [];
  return [...new Set(odd)].filter((one) => one !== "\n" && !extensionTable.test(one));
}

/** `GHS 50.00`: the cedi sign is not in GSM-7. */
export function smsCedis(pesewas: number): string {
  return `GHS ${plainCedis(pesewas)}`;
}
