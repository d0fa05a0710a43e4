import { defineEvent } from "#domain/kernel";

/** The payload is the new payout's reference. */
export const payoutRequested = defineEvent<string>();

/** Something that admins are shown of a payout has changed. */
export const payoutChanged = defineEvent<{ actorId: string | null; reference: string }>();

/** A payout was paid, or its money came back without the agent asking. A reversal ends one for a second time. */
export interface PayoutEnding {
  reference: string;
  status: "paid" | "declined" | "failed";
}
export const payoutEnded = defineEvent<PayoutEnding>();
