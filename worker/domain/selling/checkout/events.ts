import { defineEvent } from "#domain/kernel";

/** Money of one payment that has just been put in the ledger. */
export interface PaymentBooking {
  userId: string;
  reference: string;
  /** Tells apart several bookings of one payment. */
  cause: string;
  amountPesewas: number;
  /** Why a payment for an order did not buy it. */
  detail?: string;
}

/** A payment was left in the wallet: a top-up, or one that could not buy its order. */
export const paymentCredited = defineEvent<PaymentBooking>();

/** Paystack sent back some or all of a payment that had been credited. */
export const paymentReversed = defineEvent<PaymentBooking>();
