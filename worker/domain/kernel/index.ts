// What every feature builds on: the database, the outbox, events, keys, the log and spreadsheets.

export { auditWrite, auditWriteIf, auditWriteIfChanged } from "./audit/record";
export { cleanReference, newId, newReference, newToken, type Random, secureRandom } from "./crypto/random";
export { createVault, hashToken, type Vault } from "./crypto/vault";
export { badSignature, isSecret, isSigned, type WebhookCall } from "./crypto/webhook";
export { compiledRead, compiledWrite } from "./database/compiled";
export { pingDatabase } from "./database/health";
export {
  type List,
  parseList,
  readPage,
  type Search,
  searchPage,
  unindexed,
} from "./database/indexed-search";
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
export { changeOnce } from "./idempotency/change-once";
export {
  fingerprintOf,
  hasSpentKey,
  isKeySpent,
  isRepeat,
  type KeyedRequest,
  keyReused,
  keyWrites,
  parseKey,
  replay,
  requestKeyOf,
  type SpentKey,
  spentKeyRow,
  spentKeys,
} from "./idempotency/keys";
export { pruneKeys } from "./idempotency/prune-keys";
export {
  closeIncidentWrites,
  hasIncident,
  type Incident,
  incidentOpened,
  incidentsChanged,
  incidentsMatching,
  incidentWrites,
  rewordIncidentWrites,
  withdrawIncidentsWrite,
} from "./incidents/incident";
export { inLogScope, logError, logWarning } from "./log/log";
export { defineNews, type News } from "./news";
export { jobWrites, selectedJobWrites } from "./outbox/enqueue";
export {
  defineJob,
  done,
  type Encoding,
  handle,
  type Job,
  type JobHandler,
  type JobOutcome,
  type JobType,
  type Lane,
  nameOfJob,
} from "./outbox/job";
export { jobDied, nextRuns, runDueJobs } from "./outbox/run-jobs";
export {
  cancelJobWrite,
  countStuckJobs,
  discardJobsWrite,
  hasNoJob,
  isJob,
  isWaitingJob,
  markDeadWrite,
  retryJobsWrite,
  withoutQueued,
} from "./outbox/stored-jobs";
export { sweep } from "./outbox/sweep";
export { pruneWatches, watcherWrites, watchLifeMs, watchWrite } from "./outbox/watch";
export { workPause } from "./outbox/work-pause";
export {
  enablingSetting,
  type Fetch,
  type KeyReport,
  type ServiceAccount,
  type ServiceDescription,
  webhookUrlOf,
} from "./services/description";
export { definePort, type Port, type Service } from "./services/port";
export { defineSetting, type Setting } from "./settings/setting";
export type { CommandMessage, Database, Live, Registry, Shop, Wallets } from "./shop";
export { decodeText } from "./spreadsheets/decode-text";
export { delimiters, type Row, splitCells, splitLines, splitRows } from "./spreadsheets/delimited";
export { type ExportFile, exportList, exportRows, parseFormat } from "./spreadsheets/export-file";
export type { Sheet, SheetColumn } from "./spreadsheets/sheet";
export { isWorkbook, readWorkbook, type Workbook } from "./spreadsheets/workbook";
export { importLimits, listLimits } from "./spreadsheets/workbook-limits";
export { writeCsv } from "./spreadsheets/write-csv";
