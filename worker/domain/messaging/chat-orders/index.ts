// Orders that are typed or pasted in a chat, from draft to delivery.

export {
  cancelDraft,
  cancelOpenDrafts,
  type Draft,
  draftOrder,
  findDraft,
  noteDraftMessage,
  pruneDrafts,
  renewDraft,
  withdrawDrafts,
} from "./draft";
export * from "./jobs";
export { lookUpReference } from "./look-up";
export { getProblemNotification, getTopUpNotification } from "./notifications";
export {
  hasGrown,
  markAnswered,
  maxMessageLength,
  nextHeldPaste,
  type Paste,
  pruneTexts,
  storeText,
} from "./pastes";
export { checkOutDraft, confirmDraft, confirmDraftCommand } from "./pay-draft";
export { announceIfEnded, type DraftProgress, getDraftProgress, refreshProgressMessage } from "./progress";
export type { RequestedLine } from "./quote-draft";
export { type Choice, readChoice, signsOfOrder } from "./read-message";
export { getChoices, readChatOrders, readPastedOrders } from "./read-orders";
export { getStorePricesNotification, storePricesChatJob } from "./store-prices";
