import { sql } from "drizzle-orm";
import { check, index, integer, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import { oneOf } from "#domain/kernel";
import { orders } from "#domain/selling/orders";
import { guestRefundOutcomes, openGuestRefundStates } from "../../../../values/guest-refunds";
import { payments } from "../tables";

const states = [...openGuestRefundStates, ...guestRefundOutcomes] as const;

/** Says whose each pesewa in the guests' wallet is, and afterwards where it went. */
export const guestRefunds = sqliteTable(
  "guest_refunds",
  {
    id: integer("id").primaryKey(),
    /** Its order's reference, or its payment's if that bought no order. It is the cause of its transfer. */
    reference: text("reference").notNull().unique(),
    paymentReference: text("payment_reference")
      .notNull()
      .references(() => payments.reference),
    orderReference: text("order_reference").references(() => orders.reference),
    payerPhone: text("payer_phone"),
    /** The order's price without the fee, or all of a payment that bought nothing. */
    amountPesewas: integer("amount_pesewas").notNull(),
    /** The part of the amount that a booked reversal has sent back. The rest is what is owed. */
    reversedPesewas: integer("reversed_pesewas").notNull().default(0),
    state: text("state", { enum: states }).notNull(),
    /** How many of its payment's orders were sent to a corrected number before this one. */
    corrections: integer("corrections").notNull().default(0),
    /** The order that it paid for, once it is `corrected`. */
    replacementReference: text("replacement_reference").references(() => orders.reference),
    /** What Paystack was last asked to send back. Zero if it never was. */
    askedPesewas: integer("asked_pesewas").notNull().default(0),
    /** What Paystack had sent back by then, and how many refunds had failed. Anything more is the answer. */
    sentBeforePesewas: integer("sent_before_pesewas").notNull().default(0),
    failuresBefore: integer("failures_before").notNull().default(0),
    /** The key that Paystack was last asked under. Null if it never was, or if an older release asked. */
    keyId: text("key_id"),
    /** It waits for Paystack, and the key in use cannot see its payment. */
    isUnseen: integer("is_unseen", { mode: "boolean" }).notNull().default(false),
    /** Why it waits for an admin. Empty while it does not. */
    problem: text("problem").notNull().default(""),
    /** What the admin who settled it wrote. */
    note: text("note").notNull().default(""),
    /** When the sweep next takes it up. Null while it waits only for a person, and once it has ended. */
    nextCheckAt: integer("next_check_at"),
    /** When it entered its state. */
    changedAt: integer("changed_at").notNull(),
    /** When it reached its outcome. Null while it is owed. */
    closedAt: integer("closed_at"),
    createdAt: integer("created_at").notNull(),
  },
  (table) => [
    // A payment's money is in one place at a time: a later row can only follow a correction.
    uniqueIndex("guest_refunds_once").on(table.paymentReference).where(sql`state != 'corrected'`),
    index("guest_refunds_by_payment").on(table.paymentReference),
    index("guest_refunds_by_payer").on(table.payerPhone, table.createdAt),
    index("guest_refunds_owed").on(table.createdAt).where(sql`closed_at is null`),
    index("guest_refunds_settled").on(table.createdAt).where(sql`closed_at is not null`),
    index("guest_refunds_to_check").on(table.nextCheckAt).where(sql`next_check_at is not null`),
    check("guest_refunds_amount", sql`${table.reversedPesewas} between 0 and ${table.amountPesewas}`),
    check("guest_refunds_state", oneOf(table.state, states)),
    check(
      "guest_refunds_closed",
      sql`(${table.closedAt} is null) = (${oneOf(table.state, openGuestRefundStates)})`,
    ),
  ],
);
