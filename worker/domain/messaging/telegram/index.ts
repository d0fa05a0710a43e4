// Linked chats, and what the bot remembers of each.

export { buyingIsOff, chatBuying, isChatBuyingOn, setChatBuying } from "./buying-switch";
export { postNotice } from "./channel";
export { chatPaceMs, startChatWait, waitForChat } from "./chat-waits";
export {
  dropQueuedEdits,
  findReachableChat,
  findSender,
  isBlocked,
  markBlocked,
  pruneChats,
  queueMessage,
  recordUpdate,
  type Sender,
  setConversation,
} from "./chats";
export { botIdentity, knownUsername, setUpBot } from "./identity";
export { botLane, chatMessageJob, postNoticeJob } from "./jobs";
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
export { type Telegram, telegramPort } from "./port";
export { getSupportMenu } from "./support-menu";
