import type { Database } from "#domain/kernel";
import { restoreStop } from "#domain/money/wallet";
import { recordReads } from "../history";

type RefundFacts = ReturnType<typeof recordReads> & { stop: ReturnType<typeof restoreStop.query> };

/** What a step of a guest's refund reads: its payment's record, and whether a restore has stopped refunds. */
export function refundFacts(db: Database, paymentReference: string): RefundFacts {
  return { ...recordReads(db, paymentReference), stop: restoreStop.query(db) };
}
