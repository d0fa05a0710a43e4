// What users are told in the app: a list for each, with a count of the unread.

export { broadcastNews, broadcastWrite, withdrawBroadcastWrite } from "./broadcast";
export {
  countUnread,
  listNotifications,
  markRead,
  type Notification,
  notificationsReadNews,
} from "./own-notifications";
export { pruneNotifications } from "./prune";
export { returnedOrderWrites } from "./returned-orders";
export * from "./subscribers";
export { notificationKinds } from "./wording";
