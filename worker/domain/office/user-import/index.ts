// Bringing in users and balances from another shop.

export { type Invitation, importUsers, invitationDays } from "./import-users";
export { type ImportPlan, planImport } from "./plan-import";
export { importTooLarge, maxImportBytes } from "./read-table";
export { type ListedUser, readUsers, type UserList } from "./read-users";
