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
}

/** The socket's close code when its session is over, so that the page does not reconnect. */
export const sessionEndedCode = 4401;

/** The cookie that holds a browser's session token. */
export const sessionCookieName = "session";
