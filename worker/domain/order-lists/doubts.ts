export const mayBeCancelled = "This may be cancelled. Remove it, or leave only the number and size.";
export const repeated = "Write each bundle on a line of its own.";
export const unclearSize = "The size is not clear. Write it like 5GB or 1.5GB.";
const mayBeSent = "This may have been sent before. Remove it, or leave only the number and size.";

type Rule = [pattern: RegExp, doubt: string];

/** Looked for in the line as typed, since tidying takes `*` and `~` away. */
const inTyped: Rule[] = [
  [
    /\b(?:cancel(?:l?ed)?|ignore|(?<!n['’]?t |not )skip|hold on|remove|wrong|don['’]?t send|do not send)\b|[❌🚫]/iu,
    mayBeCancelled,
  ],
  // WhatsApp strikes through what is between tildes.
  [/(?<!\S)~\+?\d[^~]{7,60}~(?!\S)/, mayBeCancelled],
  [/\d ?gb?(?:\*| \* | ?\+ ?)\d{1,2}(?!\d| ?[gm])|(?<!\d)\d{1,2}[x×*]\d{1,3} ?[gm]/i, repeated],
];

const inTidy: Rule[] = [
  [
    /(?<![\p{L}\d])(?:[x×] ?\d{1,2}|\d{1,2} ?(?:[x×]|times|pcs))(?![\p{L}\d])|[bg][x×]\d|\b(?:twice|thrice|double(?![ -]?check)|(?:two|three) times)\b|\b(?:two|three) \d{1,3} ?[gm]/iu,
    repeated,
  ],
  [/(?:^|[ |])(?:[1-9]\d?,\d{1,2}|\.\d{1,2}|\d\. \d|[li]\d{1,2}) ?[gm]|\bhalf\b/i, unclearSize],
  [/\b(?:already (?:sent|done)|(?<!be )delivered)\b/i, mayBeSent],
  [/(?:\bnot|n['’]?t) (?:yet )?(?:received?|get|got(?:ten)?|go(?:ne)?|c[oa]me|arrived?)\b/i, mayBeSent],
  // Only as the one word after an order, since "momo sent" is about the money.
  [/(?:\d|\d ?(?:[gm]b|gigs?))\W{1,4}(?:sent|done|completed?|successful|on the way)\W{0,6}$/i, mayBeSent],
  [
    /\bfrom \+?\d(?: ?\d){8}/i,
    "This may be the sender's number. If it is an order, leave only the number and size.",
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
    /\b(?:payment (?:received|made) (?:for|from)|cash in)\b/i,
    "This looks like a mobile-money message, and not an order.",
  ],
  [
    /\b(?:call|momo|paid|sent from)\b[ a-z:|]{0,24}\+?\d{3}(?:[ -]?\d){7,9}\D{0,40}$/i,
    "This may be a number to call or pay. If it is an order, write its size beside it.",
  ],
];

/** A whole cell of a table. */
const sentStatus = /^\W{0,6}(?:sent|done|completed?|success(?:ful)?|fulfilled|on the way)\W{0,6}$/i;

/** Why a line cannot be taken at its word. */
export function doubtAbout(line: { typed: string; tidy: string; hasUnit: boolean }): string | undefined {
  const { typed, tidy, hasUnit } = line;
  return first(inTyped, typed) ?? first(inTidy, tidy) ?? (hasUnit ? undefined : first(withoutUnit, tidy));
}

/** For a table's status or remarks, where only a word about the order's fate matters. */
export function doubtInNotes(notes: readonly { text: string; isOfPayment: boolean }[]): string | undefined {
  if (notes.some(({ text, isOfPayment }) => !isOfPayment && sentStatus.test(text))) return mayBeSent;
  const note = notes
    .map(({ text }) => text)
    .join(" ")
    .trim();
  return note ? doubtAbout({ typed: note, tidy: note.replace(/\d/g, ""), hasUnit: true }) : undefined;
}

function first(rules: Rule[], text: string): string | undefined {
  return rules.find(([pattern]) => pattern.test(text))?.[1];
}
