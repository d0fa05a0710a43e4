export const mayBeCancelled = "This may be cancelled. Remove it, or leave only the number and size.";
export const repeated = "Write each bundle on a line of its own.";
export const unclearSize = "The size is not clear. Write it like 5GB or 1.5GB.";

type Rule = [pattern: RegExp, doubt: string];

/** Looked for in the line as typed, since tidying takes `*` and `~` away. */
const inTyped: Rule[] = [
  [/\b(?:cancel(?:l?ed)?|ignore|remove|wrong|don['’]?t send|do not send)\b|[❌🚫]/iu, mayBeCancelled],
  // WhatsApp strikes through what is between tildes.
  [/(?<!\S)~\+?\d[^~]{7,60}~(?!\S)/, mayBeCancelled],
  [/\d ?gb?(?:\*| \* | ?\+ ?)\d{1,2}(?!\d| ?[gm])|(?<!\d)\d{1,2}[x×*]\d{1,3} ?[gm]/i, repeated],
];

const inTidy: Rule[] = [
  [
    /(?<![\p{L}\d])(?:[x×] ?\d{1,2}|\d{1,2} ?(?:[x×]|times|pcs))(?![\p{L}\d])|[bg][x×]\d|\b(?:twice|thrice|(?:two|three) times)\b/iu,
    repeated,
  ],
  [/(?:^|[ |])(?:[1-9]\d?,\d{1,2}|\.\d{1,2}|\d\. \d|[li]\d{1,2}) ?[gm]|\bhalf\b/i, unclearSize],
  [
    /\b(?:already (?:sent|done)|not (?:yet )?received|(?<!be )delivered)\b/i,
    "This may have been sent before. Remove it, or leave only the number and size.",
  ],
  [/\bglo\b(?<=\d.{0,20})/i, "We do not sell Glo bundles."],
];

/** Looked for only when no size has its unit, since "credit 0240000011 5GB" is an order. */
const withoutUnit: Rule[] = [
  [
    /\bairtime\b|\d ?(?:credit|units|min(?:ute)?s?|sms|[kt]b)\b/i,
    "This may not be data. If it is, write its size like 5GB.",
  ],
  [
    /\b(?:call|momo|paid|sent from)\b[ a-z:|]{0,24}\+?\d{3}(?:[ -]?\d){7,9}\D{0,40}$/i,
    "This may be a number to call or pay. If it is an order, write its size beside it.",
  ],
];

/** Why a line cannot be taken at its word. */
export function doubtAbout(line: { typed: string; tidy: string; hasUnit: boolean }): string | undefined {
  const { typed, tidy, hasUnit } = line;
  return first(inTyped, typed) ?? first(inTidy, tidy) ?? (hasUnit ? undefined : first(withoutUnit, tidy));
}

/** For a table's status or remarks, where only a word about the order's fate matters. */
export function doubtInNote(note: string): string | undefined {
  return note ? doubtAbout({ typed: note, tidy: note.replace(/\d/g, ""), hasUnit: true }) : undefined;
}

function first(rules: Rule[], text: string): string | undefined {
  return rules.find(([pattern]) => pattern.test(text))?.[1];
}
