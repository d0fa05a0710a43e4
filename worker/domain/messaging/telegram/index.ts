// Linked chats, and what the bot remembers of each.

export { buyingIsOff, chatBuying, isChatBuyingOn, setChatBuying } from "./buying-switch";
export { postNotice, postNoticeJob } from "./channel";
export {
  findSender,
  isBlocked,
  markBlocked,
  pruneChats,
  recordUpdate,
  type Sender,
  setConversation,
} from "./chats";
export { botIdentity, getSupportMenu, knownUsername, setUpBot } from "./identity";
export {
  type LinkedChat,
  linkChat,
  linkCodeLifeMs,
  linkCodeOwner,
  linkedChat,
  reachableChatId,
  startLinking,
  unlinkChat,
  unlinkWrites,
} from "./links";
export { botLane, type Telegram, telegramPort } from "./port";
export {
  chatMessageJob,
  chatPaceMs,
  dropQueuedEdits,
  queueMessage,
  startChatWait,
  waitForChat,
} from "./waiting-messages";
