/** Why a row is flagged for the buyer to check, instead of being priced. */
export type Doubt = keyof typeof doubtMessages;

/** Rows with the same message are shown together. */
export const doubtMessages = {
  question: "This is a question, and may not be an order.",
  contact: "This may be a number to call or pay, and not one to buy for.",
  cancelled: "This may be cancelled.",
  replaces: "This may replace an earlier order.",
  corrected: "A later line may change or cancel this order.",
  repeatedNumber: "This number is in an earlier message, so this may be a reply or a reminder.",
  sent: "This may have been sent before.",
  denial: 'This says "not" or "wait", and may not be an order.',
  reminder: "This may be about an earlier order.",
  status: "Its status says that it may have been dealt with.",
  sentence: "This reads as talk about a bundle, and may not be an order.",
  noSender: "This may be the chat app's own notice.",
  struck: "This is struck through.",
  mergedCells: "Its number and size are merged with the row above, so the two may be one order.",
  multipleBundles: "This may be several bundles. Write each on a line of its own.",
  unclearSize: "The size is not clear. Write it like 5GB or 1.5GB.",
  twoSizes: "This has more than one number that could be the size.",
  whichSize: "It is not clear which size goes to this number.",
  notData: "This may not be data. If it is, write its size like 5GB.",
  misplaced: "This row has a number or a size outside the column for it.",
  unknownNetwork: "Its network is not one that we sell. Write MTN, Telecel or AirtelTigo.",
};

export function isCorrection(doubt: Doubt | undefined): boolean {
  return doubt === "cancelled" || doubt === "replaces";
}
