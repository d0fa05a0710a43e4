// Sales, profit and the audit log, by period.

export type { Movement, Owed } from "./amounts-owed";
export { type AuditEntry, type AuditPerson, listAuditLog } from "./audit-log";
export type { BalanceMovement } from "./balance-movement";
export { getPeriodBooks, type PeriodBooks } from "./period-books";
export { getProfit, type Profit, type ProfitFigures } from "./profit";
export { getSummary, type Summary, type Tally } from "./summary";
export {
  getSupplierReport,
  type SupplierDays,
  type SupplierFigures,
  type SupplierReport,
  supplierFigures,
} from "./supplier-report";
