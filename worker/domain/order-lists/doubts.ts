/** Why a row is asked about. Rows with the same reason are shown together. */
export const doubts = {
  question: "This is a question, and may not be an order.",
  contact: "This may be a number to call or pay, and not one to buy for.",
  cancelled: "This may be cancelled.",
  replaces: "This may replace an earlier order.",
  corrected: "A later line may change or cancel this order.",
  echo: "This number is in an earlier message, so this may be a reply or a reminder.",
  sent: "This may have been sent before.",
  denial: 'This says "not" or "wait", and may not be an order.',
  reminder: "This may be about an earlier order.",
  status: "Its status says that it may have been dealt with.",
  sentence: "This reads as talk about a bundle, and may not be an order.",
  noSender: "This may be the chat app's own notice.",
  struck: "This is struck through.",
  tall: "Its number and size are merged with the row above, so the two may be one order.",
  repeated: "This may be several bundles. Write each on a line of its own.",
  unclearSize: "The size is not clear. Write it like 5GB or 1.5GB.",
  twoSizes: "This has more than one number that could be the size.",
  whichSize: "It is not clear which size goes to this number.",
  notData: "This may not be data. If it is, write its size like 5GB.",
  misplaced: "This row has a number or a size outside the column for it.",
  unknownNetwork: "Its network is not one that we sell. Write MTN, Telecel or AirtelTigo.",
};

export function isCorrection(doubt: string | undefined): boolean {
  return doubt === doubts.cancelled || doubt === doubts.replaces;
}

/** Any of some phrases, which have commas between them, at the start of a word. */
function anyOf(phrases: string, flags = ""): RegExp {
  return new RegExp(`(?<!\\S)(?:${phrases.split(/,\s+/).join("|")})`, `u${flags}`);
}

/** Words for what has become of an order, in a message or in a table's column. */
export const outcome =
  anyOf(`already, sent, done, delivered, credited, loaded, received, completed, fulfilled,
  success(ful|$), process(ed|ing), pending, queued, refund, reversed, failed, rejected, declined, on hold, on the way,
  in progress`);

/** Everyday phrases that do not mean what a word in them suggests. */
const harmless = anyOf(
  `(momo|money|cash|payment|paid)( (is|was|has|been|already|sent|done|received))+, paid (with|via|by) momo, pay later,
  (already|sent|received|has)( (you|u|the|my|your))* (it|momo|money|cash|payment|paid|PRICE), orders received,
  ^pending( list| orders)?$, (the|his|her) change, (be|get \\w+) (sent|delivered|processed|done), (don'?t|not) (skip|forget|delay), double (- )?check,
  (no|not|doesn'?t) (expir|problem|wahala|need to)\\w*, sorry (to|for), how are you( [?])?`,
  "g",
);

/** A line's shape is searched for each list of phrases in turn, and the first that is found gives its doubt. */
const rules = Object.entries({
  [doubts.cancelled]: `cancel, ignore, disregard, skip, forget, hold (on|it), (?<!bus )stop, gyae, remove, delete\\b, leave (it|am),
    never ?mind, my mind, no need, any ?more, refund\\b, (don'?t|not?) (send|do|buy|load)\\b, [❌🚫],
    (these|those|all|above|^status) .{0,20}(delivered|refunded|completed|been sent|been done)`,
  [doubts.replaces]: `make (it|that|am) [A-Z], (should|it) be [A-Z], correction, digit\\b, (right|correct) (one|number),
    use (this|that), ^no ([,!]|SIZE|PHONE), not [A-Z], (first|second|1st|2nd) one.{0,30}SIZE,
    ^(?=.*(SIZE|PHONE|\\bN)).*\\b(sorry|oops|actually|wait),
    ^(?=.*(SIZE|PHONE|\\bN|\\b(it|that|one|number|list|order)\\b)|.{0,16}$).*\\b(meant?|instead|rather|wrong|mistake|typo|change)\\b`,
  [doubts.question]: `[?], (ho?w|what|which|when|where|why)\\b, price(?! (: )?PRICE), y[3ɛ] s[3ɛ], do (you|u)\\b,
    ^\\W*(is|are|does|did|has|will SIZE|can PHONE)\\b`,
  [doubts.contact]: `(pay|payer|sender|momo|money|call|whatsapp|added|security)\\b([^A-Z]|N |PRICE|for SIZE){0,30}PHONE,
    (from|@|ref :|PRICE to|contact (me|us) on) PHONE, momo (no|number)\\b, cash in\\b, SIZE (is|costs?) (N|PRICE).{0,80}PHONE,
    ^(?!.*SIZE).*(\\b(paid|payment|from)\\b.{0,60}PHONE|PHONE[^N]{0,40}\\b(momo|call|joined)\\b)`,
  [doubts.repeated]: "REPEAT, twice, thrice, double, times, (two|three) SIZE",
  [doubts.unclearSize]: "UNCLEARSIZE, half, mb\\b",
  [doubts.denial]:
    "(not|never|wait|\\w+n't|(ca|did|do|has|have)nt)\\b, no (come|go|enter|reach|dey|longer), ^no$",
  [doubts.sent]: outcome.source,
  [doubts.notData]: "^(?!.*SIZE).*\\b(airtime|in cedis|N (credit|units|min(ute)?s?|sms|[kt]b))\\b",
  [doubts.unknownNetwork]: "[A-Z].{0,20}\\bglo\\b",
  [doubts.reminder]:
    "(was|were|has|had|got|bought|yesterday|check|status|update|still|yet|since|served|reminder)\\b, for the SIZE",
  [doubts.sentence]: "(if|maybe|tomorrow|later)\\b",
}).map(([doubt, phrases]) => ({ doubt, pattern: anyOf(phrases) }));

/** An order has few words of its own besides names, which have capitals. */
const mostSmallWords = 3;

/** Why a line cannot be taken at its word. */
export function doubtAbout(typed: string, shape: string, words: string[]): string | undefined {
  // WhatsApp strikes through what is between tildes.
  if (/(?<!\S)~[^\s~][^~]{0,80}~(?!\S)/.test(typed)) return doubts.struck;
  // People correct a word by typing it again with one asterisk.
  if (/^[A-Z]+$/.test(shape) && /^\s*\*[^*\s][^*]*$|^[^*]+\*\s*$/.test(typed)) return doubts.replaces;
  const said = shape.replace(harmless, "paid");
  const isSentence = words.filter((word) => /^\p{Ll}/u.test(word)).length > mostSmallWords;
  return rules.find(({ pattern }) => pattern.test(said))?.doubt ?? (isSentence ? doubts.sentence : undefined);
}
