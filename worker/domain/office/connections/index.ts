// The outside services' keys and other settings, as admins save them.

export { connectionAlertJob, sendConnectionEmail } from "./alert";
export { type ConnectionNotices, getConnectionNotices } from "./notices";
export { makeSecret, showSecret } from "./own-secret";
export { removeConnection } from "./remove";
export { requestWebhookSecret } from "./request-secret";
export { confirmRestoredKeys, holdRestoredKeyWrites, refuseWhileKeysHeld } from "./restored";
export { saveConnection } from "./save";
export {
  type Connection,
  type ConnectionsReading,
  hasTestKey,
  loadConnections,
  loadSavedConnections,
  openSaved,
  type SavedConnection,
  settingsInUse,
  sourceOf,
} from "./saved";
export { takeUpAfterMs, takeUpConnection } from "./take-up";
export { type KeyTest, testConnection } from "./test-connection";
export { type ConnectionField, type ConnectionView, getConnections } from "./view";
export { sweepWebhooks } from "./webhook";
