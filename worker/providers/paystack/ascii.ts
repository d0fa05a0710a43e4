/** What has no plain letter once its accents are dropped: punctuation, the cedi sign and Ghanaian letters. */
const replacements: [RegExp, string][] = [
  [/[\p{Pd}−·•]/gu, "-"],
  [/[‘’]/g, "'"],
  [/[“”]/g, '"'],
  [/(GH)?[₵¢]/g, "GHS"],
  [/ɛ/g, "e"],
  [/Ɛ/g, "E"],
  [/ɔ/g, "o"],
  [/Ɔ/g, "O"],
  [/ŋ/g, "n"],
  [/Ŋ/g, "N"],
  [/ɖ/g, "d"],
  [/Ɖ/g, "D"],
  [/\s/g, " "],
];

/** A copy with every text as printable ASCII. Other text can fail a charge after its prompt has gone out. */
export function asciiValues(body: object): unknown {
  return JSON.parse(JSON.stringify(body), (_, value) => (typeof value === "string" ? toAscii(value) : value));
}

export function toAscii(text: string): string {
  return replacements
    .reduce((rest, [odd, plain]) => rest.replace(odd, plain), text.normalize("NFKD"))
    .replace(/[^ -~]/g, "")
    .replace(/ +/g, " ")
    .trim();
}
