// What every feature builds on: the `Shop`, the database, events, secrets, the audit trail and the log.

export { auditWrite, auditWriteIf, auditWriteIfChanged } from "./audit/record";
export { cleanReference, newId, newReference, newToken, type Random, secureRandom } from "./crypto/random";
export { createVault, hashToken, type Vault } from "./crypto/vault";
export { badSignature, isSecret, isSigned, type WebhookCall } from "./crypto/webhook";
export { compiledRead, compiledWrite } from "./database/compiled";
export { pingDatabase } from "./database/health";
export * from "./database/indexed-search";
export { type DateRange, dateRange, type Keyset, keyset, onPage } from "./database/paging";
export { deleteOldest } from "./database/prune";
export { isDroppedCall, isUnavailable, retryWhile, withRetries } from "./database/retry";
export { among, insertRows, jsonChunks, oneOf } from "./database/rows";
export { containsWords, shownCedis, shownDateTime } from "./database/search";
export {
  commit,
  commitMany,
  type Read,
  type Reads,
  type RowsOf,
  read,
  type Write,
} from "./database/transaction";
export { defineEvent, eventWrites, on } from "./events";
export { inLogScope, logError, logWarning } from "./log/log";
export { defineNews, type News } from "./news";
export * from "./services/description";
export * from "./services/key-id";
export { byPort, definePort, offerPort, type Port, type Service } from "./services/port";
export { defineSetting, type Setting } from "./settings/setting";
export type { CommandMessage, Connector, Database, Live, Registry, Shop, Wallets } from "./shop";
