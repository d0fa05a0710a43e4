// What agents earn from their stores: commissions, their hold, and the account from which they are withdrawn.

export { earningsWrites, freezeEarningsWrites } from "./balances";
export { addCommissionWrites, startHoldWrites, takeBackWrites, undoHoldWrites } from "./commission-writes";
export { type Earnings, earningsReads, getEarnings, toEarnings } from "./earnings";
export { type EarningsLine, listEarnings, type SaleStatus, saleStatuses } from "./history";
export { moveToWallet, moveToWalletCommand } from "./move-to-wallet";
export { announceEarnings, earningsNews } from "./news";
export { overdrawWrites } from "./overdraw";
export { type EarningsOverview, getEarningsOverview } from "./overview";
export { releaseCommissions, releaseCommissionsCommand, releaseDue, sweepCommissions } from "./release";
export { commissionReversed, reverseCommission, reverseCommissionCommand } from "./reverse-commission";
export { earningsSettings } from "./settings";
