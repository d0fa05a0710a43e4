import type { SQL } from "drizzle-orm";
import { defineEvent, defineNews } from "#domain/kernel";
import type { Order } from "#domain/selling/orders";
import type { Note } from "./problem";

export interface NoteId {
  orderReference: string;
  number: number;
}

/** A buyer reported a problem or added to one. The payload is the problem's id. */
export const problemReported = defineEvent<string>();

export type ProblemAnswer = NoteId & { actorId: string; problemId: string; order: Order; note: Note };
/** The shop replied to a problem or closed it. */
export const problemAnswered = defineEvent<ProblemAnswer>();

/** The records are the ids of buyers whose problems the shop has answered. */
export const answerNews = defineNews<string>("answers");

/**
 * Refunds are about to close problems. Only the database knows which, so `notes` is a query that
 * selects the `problem_id`, `order_reference` and `number` of each closing note.
 */
export const problemsRefunded = defineEvent<{ actorId: string | null; notes: SQL }>();
