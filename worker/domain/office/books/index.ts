// Recounting the ledger against everything that it should explain.

export { type Books, checkBooks, recountBooks } from "./check-books";
export {
  type CheckState,
  checkState,
  runBooksCheck,
  runningChecks,
  startBooksCheck,
  sweepBooks,
} from "./nightly-check";
export { bookRules } from "./rules";
