/** Why a row is asked about. Rows with the same reason are shown together. */
export const doubts = {
  question: "This is a question, and may not be an order.",
  contact: "This may be a number to call or pay, and not one to buy for.",
  cancelled: "This may be cancelled.",
  replaces: "This may replace an earlier order.",
  corrected: "A later line may change or cancel this order.",
  echo: "This number is in an earlier message, so this may be a reply or a reminder.",
  sent: "This may have been sent before.",
  complaint: "This may be about an earlier order.",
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

/** Words for what has become of an order, in a message or in a table's column. */
export const outcome =
  /\b(?:already|sent|done|delivered|credited|loaded|received|complete|success(?:ful|$)|fulfilled|process|pending|queued|refund|reversed|failed|rejected|declined|on hold|on the way|in progress)/;

/** Talk of the payment, and phrases that mean the opposite of a word in them. */
const harmless =
  /\b(?:(?:momo|money|cash|payment|paid)(?: (?:is|was|has|been|already|sent|done|received))+|(?:already|sent)(?: (?:you|u|the|my|your))* (?:it|momo|money|cash|payment|paid|PRICE)|be (?:sent|delivered)|(?:don'?t|not) (?:skip|forget)|double (?:- )?check|(?:the|my|his|her|your) change|(?:no|not|doesn'?t) expir\w+)\b/g;

/** A line's shape is searched for each list of phrases in turn, and the first that is found gives its doubt. */
const rules = (
  [
    [
      doubts.cancelled,
      `cancel, ignore, skip, forget, (?<!on )hold$, hold on, hold it, stop, gyae, remove, delete\\b, leave (it|am), never ?mind,
      no need, any ?more, refund\\b, (don'?t|not?) (send|do|buy|load|want|now|yet$), ^(no|(\\w+ )?wait)$, [❌🚫],
      (these|those|all|above) .{0,20}(delivered|refunded|been sent|been done)`,
    ],
    [
      doubts.replaces,
      `meant?\\b, instead, rather, wrong, mistake, typo, correct, change, digit\\b, make (it|that|am), ^no (\\W|SIZE),
      ^(?=.*[A-Z]).*\\b(sorry|oops|actually|wait|not [A-Z]|(first|second|1st|2nd) one)`,
    ],
    [
      doubts.question,
      `[?], (ho?w|what|which|when|where|why)\\b, price(?! (: )?PRICE), update, y[3ɛ] s[3ɛ], do (you|u)\\b,
      ^\\W*(is|are|does|did|has|will|can PHONE)\\b`,
    ],
    [
      doubts.contact,
      `(pay|payer|sender|momo|call|whatsapp|contact|added|security)\\b([^A-Z]|N |PRICE){0,30}PHONE, (from|@|ref :) PHONE,
      cash in\\b, SIZE (is|costs?) (N|PRICE).{0,80}PHONE,
      ^(?!.*SIZE).*(\\b(paid|payment|from)\\b.{0,60}PHONE|PHONE[^N]{0,40}\\b(momo|call|joined)\\b)`,
    ],
    [doubts.repeated, "REPEAT, twice, thrice, double, times, (two|three) SIZE"],
    [doubts.unclearSize, "UNCLEARSIZE, half, mb\\b"],
    [doubts.sent, outcome.source],
    [doubts.notData, "^(?!.*SIZE).*\\b(airtime|in cedis|N (credit|units|min(ute)?s?|sms|[kt]b))\\b"],
    [doubts.unknownNetwork, "[A-Z].{0,20}\\bglo\\b"],
    [
      doubts.complaint,
      "(not|never|\\w+n't|didnt|was|were|has|had|got|bought|yesterday|thanks? (you )?for)\\b, no (come|go|enter|reach|dey)",
    ],
    [doubts.sentence, "(if|maybe|tomorrow|later)\\b"],
  ] as const
).map(([doubt, phrases]) => ({
  doubt,
  pattern: new RegExp(`(?<!\\S)(?:${phrases.split(/,\s+/).join("|")})`, "u"),
}));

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
