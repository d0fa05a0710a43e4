/** Why a row is asked about. Rows with the same reason are shown together. */
export const doubts = {
  question: "This is a question, and may not be an order.",
  contact: "This may be a number to call or pay, and not one to buy for.",
  cancelled: "This may be cancelled.",
  replaces: "This may replace an earlier order.",
  corrected: "A later line may change or cancel this order.",
  echo: "This number is in an earlier message, so this may be a reply or a reminder.",
  sent: "This may have been sent before.",
  status: "Its status says that it may have been dealt with.",
  sentence: "This reads as talk about a bundle, and may not be an order.",
  noSender: "This has no sender, and may be the chat app's own notice.",
  struck: "This is struck through.",
  repeated: "This may be several bundles. Write each on a line of its own.",
  unclearSize: "The size is not clear. Write it like 5GB or 1.5GB.",
  twoSizes: "This has more than one number that could be the size.",
  whichSize: "It is not clear which size goes to this number.",
  notData: "This may not be data. If it is, write its size like 5GB.",
  noReceivers: "No column is headed as the receiver's number.",
  unknownNetwork: "Its network is not one that we sell. Write MTN, Telecel or AirtelTigo.",
};

export function isCorrection(doubt: string | undefined): boolean {
  return doubt === doubts.cancelled || doubt === doubts.replaces;
}

/** Words for what has become of an order, in a message or in a table's column. */
export const outcome =
  /\b(?:already|sent|done|delivered|credited|loaded|received|complete|success|fulfilled|process|pending|queued|refund|reversed|failed|rejected|declined|on hold|on the way|in progress)/;

/** Talk of the payment, and phrases that mean the opposite of a word in them. */
const harmless =
  /\b(?:(?:momo|money|cash|payment|paid)(?: (?:is|was|has|been|already|sent|done|received))+|(?:already|sent)(?: (?:you|u|the|my|your))* (?:momo|money|cash|payment|paid|PRICE)|be (?:sent|delivered)|(?:don'?t|not) (?:skip|forget)|double (?:- )?check|(?:the|my|his|her|your) change|(?:not|doesn'?t) expire)\b/g;

/** The first rule that matches a line's shape gives its doubt. */
const rules: [shape: RegExp, doubt: string][] = [
  [
    /\b(?:cancel|ignore|skip|forget|(?<!on )hold\b|stop\b|remove|delete\b|leave (?:it|am)|never ?mind|no need|any ?more|(?:don'?t|not) (?:send|do|buy|load|want|now|yet$))|^wait$|[❌🚫]/u,
    doubts.cancelled,
  ],
  [/\b(?:meant?|instead|rather|wrong|mistake|typo|correct|change|make (?:it|that))/, doubts.replaces],
  [/^(?=.*[A-Z])(?:\W*no (?:,|no\b)|.*\b(?:sorry|oops|actually|wait|not [A-Z]))/, doubts.replaces],
  [
    /\?|\b(?:how|what|which|when|why|price)(?:'s)?\b|\b(?:is|does|did|has|can) PHONE|\bdo (?:you|u)\b/,
    doubts.question,
  ],
  [
    /\b(?:pay|momo|call|whatsapp|contact|from|added|security)\b(?:[^A-Z]|N |PRICE){0,30}PHONE|cash in\b/,
    doubts.contact,
  ],
  [
    /^(?!.*SIZE)(?=.*\b(?:paid|payment|joined)\b.{0,60}PHONE|.*PHONE[^N]{0,40}\b(?:momo|call|joined)\b)/,
    doubts.contact,
  ],
  [/REPEAT|\b(?:twice|thrice|double|times|(?:two|three) SIZE)\b/, doubts.repeated],
  [/UNCLEARSIZE|\bhalf\b/, doubts.unclearSize],
  [outcome, doubts.sent],
  [/\b(?:not|never|was|were|has|had|got|bought|yesterday|didnt|thanks? (?:you )?for)\b|n't\b/, doubts.sent],
  [/\b(?:if|maybe|tomorrow|later)\b/, doubts.sentence],
  [/[A-Z].{0,20}\bglo\b/, doubts.unknownNetwork],
  [/^(?!.*SIZE).*\b(?:airtime|N (?:credit|units|min(?:ute)?s?|sms|[kt]b))\b/, doubts.notData],
];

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
  return rules.find(([pattern]) => pattern.test(said))?.[1] ?? (isSentence ? doubts.sentence : undefined);
}
