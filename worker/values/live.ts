export type LiveEvent =
  | "userUpdated"
  | "CurrUserUpdated"
  | "noticeUpdated"
  | "productsUpdated"
  | "ordersUpdated"
  | "rechargeUpdated";

/** What can go stale on one of the shop's own pages. `subjectUpdated` is the one record that it asked to watch. */
export type Topic =
  | LiveEvent
  | "attentionUpdated"
  | "announcementsUpdated"
  | "notificationsUpdated"
  | "momoUpdated"
  | "paymentsUpdated"
  | "payoutsUpdated"
  | "problemsUpdated"
  | "deliveryTimesUpdated"
  | "earningsUpdated"
  | "batchesUpdated"
  | "storesUpdated"
  | "suppliersUpdated"
  | "subjectUpdated";

/** The two parts of the site. A page names its own when it opens the socket, and then gets topics, not records. */
export const areas = ["shop", "admin"] as const;
export type Area = (typeof areas)[number];

/** Under a stream of changes, the least time between two messages about a topic, and between two refetches. */
export const refetchGapMs = 5000;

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

export const sessionCookieName = "session";
