import { plainCedis } from "#values/money";
import { cleanLine } from "#values/text";

/** The most that is billed as one SMS. */
export const maxSmsLength = 160;

/** GSM-7 without its extension table, so that each character is one septet. */
const outsideAlphabet = /[^A-Za-z0-9 !"#%&'()*+,\-./:;<=>?@_$£¥¤§¡¿èéùìòàäöñüåæøßÇØÅÆÉÄÖÑÜΔΦΓΛΩΠΨΣΘΞ]/gu;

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

/** `GHS 50.00`: the cedi sign is not in GSM-7. */
export function smsCedis(pesewas: number): string {
  return `GHS ${plainCedis(pesewas)}`;
}
