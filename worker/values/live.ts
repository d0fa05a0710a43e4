export type LiveEvent =
  | "userUpdated"
  | "CurrUserUpdated"
  | "noticeUpdated"
  | "productsUpdated"
  | "ordersUpdated"
  | "rechargeUpdated";

export interface LiveMessage {
  event: LiveEvent;
  data: unknown;
  /** How many more records changed at once and were not sent. The listener should refetch. */
  omitted?: number;
}

/** The most messages that one change sends of one event: about 10 kB, a moment on a slow phone. */
export const maxMessagesAtOnce = 20;

/** The socket's close code when its session is over, so that the page does not reconnect. */
export const sessionEndedCode = 4401;

/** The cookie that holds a browser's session token. */
export const sessionCookieName = "session";
