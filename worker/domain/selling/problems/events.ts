import type { SQL } from "drizzle-orm";
import { defineEvent } from "#domain/kernel";

export interface NoteId {
  orderReference: string;
  number: number;
}

/** A buyer reported a problem or added to one. The payload is the problem's id. */
export const problemReported = defineEvent<string>();

/** The shop replied to a problem or closed it. */
export const problemAnswered = defineEvent<NoteId & { actorId: string; problemId: string }>();

/**
 * Refunds are about to close problems. Only the database knows which, so `notes` is a query that
 * selects the `problem_id`, `order_reference` and `number` of each closing note.
 */
export const problemsRefunded = defineEvent<{ actorId: string | null; notes: SQL }>();
