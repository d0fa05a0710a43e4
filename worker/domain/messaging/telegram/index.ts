// Linked chats, and what the bot remembers of each.

export { buyingIsOff, chatBuying, isChatBuyingOn, setChatBuying } from "./buying-switch";
export { postNotice, postNoticeJob } from "./channel";
export * from "./chats";
export { botIdentity, getSupportMenu, knownUsername, setUpBot } from "./identity";
export * from "./links";
export { botLane, type Telegram, telegramPort } from "./port";
export {
  type ChatMessage,
  chatMessageJob,
  chatPaceMs,
  dropQueuedEdits,
  queueMessage,
  startChatWait,
  waitForChat,
} from "./waiting-messages";
