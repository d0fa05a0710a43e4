// Bringing in users, balances and debts from another shop.

export { checkFile, mapWords } from "./check-import";
export { type DryRun, totalsOf } from "./dry-run";
export { type Invitation, importUsers } from "./import-users";
export { type ImportPlan, planImport } from "./plan-import";
export { importTooLarge, maxImportBytes } from "./read-table";
export { type ListedUser, readUsers, type UserList } from "./read-users";
export { runImport, startImport } from "./run-import";
export { discardImport, getImportPage, pruneImports, type StoredImport } from "./stored-import";
