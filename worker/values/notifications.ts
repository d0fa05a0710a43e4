/** Long enough for someone who buys once a month. The orders and the statement keep the facts for good. */
export const keepNotificationsDays = 60;

/** The badge shows this many as "9+". */
export const maxUnreadCounted = 10;
