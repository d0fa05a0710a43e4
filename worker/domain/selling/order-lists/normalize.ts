import { cleanLine } from "#values/text";

type Rewrite = [pattern: RegExp, replacement: string];

/** Applied before Unicode normalization and clean-up, which would turn ① into 1 and a tab into a space. */
const rawRewrites: Rewrite[] = [
  // A list that is numbered 1️⃣ or ①, and a mention by name.
  [
    /(?<=^[^\p{L}\d]{0,4})(?:\d\ufe0f?\u20e3|🔟){1,2}(?!\d\ufe0f?\u20e3|\d? ?[gm]b)|[①-⑳]|@\u2068.{0,80}?\u2069/giu,
    " ",
  ],
  // Accents, and two ligatures that normalization would expand into whole phrases.
  [/[\p{M}\ufdfa\ufdfb]+/gu, ""],
  [/🔟/gu, "10"],
  [/\t/g, "|"],
  // An asterisk marks bold text, unless it is a multiplication sign.
  [/(?<=\d ?gb? ?)\*(?= ?\d\d?\b)|(?<=\b\d\d?)\*(?=\d)/gi, " x"],
  [/[*_~`]/g, " "],
  [/[\p{Pd}−]/gu, "-"],
  [/[’‘]/g, "'"],
];

/** A list's numbering, the `.0` that a spreadsheet adds to a phone number, and the dashes of `024 - 000 - 0011`. */
const noise =
  /(?<=^[^\p{L}\d+]{0,4})(?:#\d{1,4}[ .):]|(?:[1-9]\d{0,3}|0\d)(?:\)(?<!233\))|[.:](?=\D|0[25]\d|233\d)))|(?<=\d{9})\.00?(?!\d)|(?<=\b0[25]\d(?: - \d{3})?) -(?= \d{3,4}\b)/gu;
/** A phone number in scientific notation that still has all its digits. */
const scientific = /\b(\d)[.,](\d{8,14})e\+?(\d\d?)\b/gi;

/** Reduces a line to plain characters, without formatting or list numbering. */
export function normalize(line: string): string {
  if (/^[a-z\d]*$/i.test(line)) return line;
  const rewritten = rawRewrites.reduce(
    (text, [pattern, replacement]) => text.replace(pattern, replacement),
    line,
  );
  return cleanLine(rewritten.normalize("NFKC"))
    .replace(noise, "")
    .replace(scientific, (text, first, rest, power) => (rest.length === Number(power) ? first + rest : text));
}
