import { defineEvent } from "#domain/kernel";

/** The payload is the new top-up's reference. */
export const topUpRequested = defineEvent<string>();

/** Pending top-ups were edited or decided. */
export const topUpsChanged = defineEvent<{ actorId: string | null; references: string[] }>();

/** Top-ups that are declined together make one event, and so one message, since each SMS is billed. */
export interface DecisionMade {
  reference: string;
  /** How many more were declined with it. */
  others: number;
}
export const topUpDecided = defineEvent<DecisionMade>();

/** The shop approved the top-up with this reference by hand. */
export const topUpApprovedByHand = defineEvent<string>();
