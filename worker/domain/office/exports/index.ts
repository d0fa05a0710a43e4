// Lists as CSV and Excel files.

export { exportAllOrders, exportLedger, exportPayouts, exportTopUps, exportUsers } from "./admin-exports";
export { exportLotResult, exportOwnOrders, exportStatement } from "./own-exports";
export { exportSupplierReport } from "./supplier-report-export";
