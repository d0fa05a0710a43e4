// The ledger, and the commands through which a wallet changes.

export {
  type Account,
  accountChange,
  balanceChange,
  debtChange,
  type TransferKind,
  transferKinds,
} from "./accounts";
export { adjustCommand, adjustWallet, type WalletAdjustment, walletAdjusted } from "./adjust";
export { type Change, type CommandRequest, defineCommand, runCommand, type WalletCommand } from "./command";
export { ledgerWrites, numberedCause, type Transfer } from "./ledger";
export { type LedgerLine, listLedger } from "./list-ledger";
export { type DebtChange, debtChanged, repaidBy } from "./repay-debt";
export { restoreStop, stoppedAfterRestore } from "./restore-stop";
export {
  debtHistory,
  listStatement,
  type StatementLine,
  type StatementQuery,
  toStatementLine,
} from "./statement";
export { localWallets, WalletQueue } from "./wallet-queue";
export { writeOffCommand, writeOffDebt } from "./write-off";
