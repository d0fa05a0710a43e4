// Phrases that make a line doubtful. They are matched against its shape, such as `cancel the SIZE for PHONE`.
import type { Doubt } from "./doubts";

/** Words that report an order's status, in a message or in a table's column. */
export const statusWords = anyOf(
  `already, sent, done, delivered, credited, loaded, received, completed, fulfilled, success(ful|$),
  process(ed|ing), pending, queued, refund, reversed, failed, rejected, declined, on hold, on the way, in progress`,
);

/** Everyday phrases that contain a suspicious word but are harmless. Most are about the payment. */
const harmless = anyOf(
  `(momo|money|cash|payment|paid)( (is|was|has|been|already|sent|done|received))+, paid (with|via|by) momo,
  (already|sent|received|has)( (you|u|the|my|your))* (it|momo|money|cash|payment|paid|PRICE), pay later,
  (the|his|her) change, orders received, ^pending( list| orders)?$, (be|get \\w+) (sent|delivered|processed|done),
  (don'?t|not) (skip|forget|delay), (no|not|doesn'?t) (expir|problem|wahala|need to)\\w*, double (- )?check,
  sorry (to|for), how are you( [?])?`,
  "g",
);

// Prefixes that limit a phrase to certain lines: those with a figure, those that are short or refer to an
// order, and those with no explicit size.
const withFigure = "^(?=.*(SIZE|PHONE|\\bN)).*\\b";
const aboutOrder = "^(?=.*(SIZE|PHONE|\\bN|\\b(it|that|one|number|list|order)\\b)|.{0,16}$).*\\b";
const withoutUnit = "^(?!.*SIZE).*\\b";

/** A line gets the first doubt whose phrases match. `[A-Z]` matches any label, such as SIZE. */
const phrasesOf = {
  // "ignore that"
  cancelled: `cancel, ignore, disregard, skip, forget, hold (on|it), (?<!bus )stop, gyae, remove, delete\\b,
    leave (it|am), never ?mind, my mind, no need, any ?more, refund\\b, (don'?t|not?) (send|do|buy|load)\\b, [❌🚫],
    (these|those|all|above|^status) .{0,20}(delivered|refunded|completed|been sent|been done)`,
  // "sorry, make it 2gb"
  replaces: `make (it|that|am) [A-Z], (should|it) be [A-Z], correction, digit\\b, use (this|that), not [A-Z],
    (right|correct) (one|number), ^no ([,!]|SIZE|PHONE), (first|second|1st|2nd) one.{0,30}SIZE,
    ${withFigure}(sorry|oops|actually|wait), ${aboutOrder}(meant?|instead|rather|wrong|mistake|typo|change)\\b`,
  // "how much is 5gb"
  question: `[?], (ho?w|what|which|when|where|why)\\b, price(?! (: )?PRICE), y[3ɛ] s[3ɛ], do (you|u)\\b,
    ^\\W*(is|are|does|did|has|will SIZE|can PHONE)\\b`,
  // "pay to 024…"
  contact: `(pay|payer|sender|momo|money|call|whatsapp|added|security)\\b([^A-Z]|N |PRICE|for SIZE){0,30}PHONE,
    (from|@|ref :|PRICE to|contact (me|us) on) PHONE, momo (no|number)\\b, cash in\\b,
    SIZE (is|costs?) (N|PRICE).{0,80}PHONE, ${withoutUnit}(paid|payment|from)\\b.{0,60}PHONE,
    ${withoutUnit}PHONE[^N]{0,40}\\b(momo|call|joined)\\b`,
  // "5gb twice"
  multipleBundles: "REPEAT, twice, thrice, double, times, (two|three) SIZE",
  // "half gig"
  unclearSize: "UNCLEARSIZE, half, mb\\b",
  // "it didn't go"
  denial: `(not|never|wait|\\w+n't|(ca|did|do|has|have)nt)\\b, no (come|go|enter|reach|dey|longer), ^no$`,
  // "5gb delivered"
  sent: statusWords.source,
  // "20 airtime"
  notData: `${withoutUnit}(airtime|in cedis|N (credit|units|min(ute)?s?|sms|[kt]b))\\b`,
  // "024… glo"
  unknownNetwork: "[A-Z].{0,20}\\bglo\\b",
  // "I bought 5gb yesterday"
  reminder: `(was|were|has|had|got|bought|yesterday|check|status|update|still|yet|since|served)\\b,
    reminder, for the SIZE`,
  // "maybe tomorrow"
  sentence: "(if|maybe|tomorrow|later)\\b",
} satisfies Partial<Record<Doubt, string>>;
const rules = Object.entries(phrasesOf).map(([doubt, phrases]) => ({
  doubt: doubt as Doubt,
  pattern: anyOf(phrases),
}));

/** More lower-case words than this make a line a sentence. An order has few words besides names. */
const maxLowerCaseWords = 3;

/** Returns the reason, if any, why a line may not be the order that it looks like. */
export function findDoubt(typed: string, shape: string, words: string[]): Doubt | undefined {
  // WhatsApp strikes through what is between tildes.
  if (/(?<!\S)~[^\s~][^~]{0,80}~(?!\S)/.test(typed)) return "struck";
  // People correct a word by typing it again with one asterisk.
  if (/^[A-Z]+$/.test(shape) && /^\s*\*[^*\s][^*]*$|^[^*]+\*\s*$/.test(typed)) return "replaces";
  const cleaned = shape.replace(harmless, "paid");
  const isSentence = words.filter((word) => /^\p{Ll}/u.test(word)).length > maxLowerCaseWords;
  return rules.find(({ pattern }) => pattern.test(cleaned))?.doubt ?? (isSentence ? "sentence" : undefined);
}

/** Builds a pattern that matches any of the comma-separated patterns at the start of a word. */
function anyOf(phrases: string, flags = ""): RegExp {
  return new RegExp(`(?<!\\S)(?:${phrases.split(/,\s+/).join("|")})`, `u${flags}`);
}
