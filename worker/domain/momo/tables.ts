import { sql } from "drizzle-orm";
import { check, index, integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";
import { users } from "../accounts/tables";
import { topUpCodes, topUps } from "../top-ups/tables";
import type { MomoAccount } from "./port";
import type { ReviewReason, Trust } from "./reasons";

/** Every message that the owner's phone forwarded, with what was read from it. */
export const momoMessages = sqliteTable(
  "momo_messages",
  {
    id: integer("id").primaryKey(),
    /** Of the sender and the text, so that a repeat is stored once. */
    fingerprint: text("fingerprint").notNull().unique(),
    sender: text("sender").notNull(),
    text: text("text").notNull(),
    account: text("account").$type<MomoAccount>(),
    kind: text("kind", { enum: ["received", "sent", "other"] }).notNull(),
    amountPesewas: integer("amount_pesewas"),
    changePesewas: integer("change_pesewas"),
    balancePesewas: integer("balance_pesewas"),
    transactionId: text("transaction_id"),
    paymentKey: text("payment_key"),
    /** Whatever in the reference has the shape of a top-up code. */
    codes: text("codes", { mode: "json" }).notNull().$type<string[]>(),
    payerName: text("payer_name"),
    payerPhone: text("payer_phone"),
    trust: text("trust").notNull().$type<Trust>(),
    /** Set while it is on the review list. */
    reason: text("reason").$type<ReviewReason>(),
    /** Set once only an admin may credit it, whatever else becomes known about it. */
    manualReason: text("manual_reason").$type<ReviewReason>(),
    /** Set until matching has looked at it as it now stands, so that the sweep finishes what a crash left. */
    isDue: integer("is_due", { mode: "boolean" }).notNull(),
    sentAt: integer("sent_at").notNull(),
    createdAt: integer("created_at").notNull(),
  },
  (table) => [
    index("momo_messages_by_time").on(table.createdAt),
    index("momo_messages_by_payment").on(table.paymentKey),
    index("momo_messages_by_trust").on(table.account, table.trust, table.createdAt),
    index("momo_messages_in_review").on(table.createdAt).where(sql`${table.reason} is not null`),
    index("momo_messages_due").on(table.id).where(sql`${table.isDue} = 1`),
  ],
);

/** The top-up codes that each payment carries, so that a code finds its payments. */
export const momoCodes = sqliteTable(
  "momo_codes",
  {
    code: text("code")
      .notNull()
      .references(() => topUpCodes.code),
    messageId: integer("message_id")
      .notNull()
      .references(() => momoMessages.id),
  },
  (table) => [primaryKey({ columns: [table.code, table.messageId] })],
);

/** An account's trusted balances in order. The key lets only one message follow each. */
export const momoLinks = sqliteTable(
  "momo_links",
  {
    account: text("account").notNull().$type<MomoAccount>(),
    number: integer("number").notNull(),
    /** How the balance came to be trusted. A `fork` is not: it ends the chain, until one is entered or `rejoined`. */
    kind: text("kind", { enum: ["entered", "followed", "confirmed", "fork", "rejoined"] }).notNull(),
    /** Null where the owner entered the balance, or late messages explained a fork. */
    messageId: integer("message_id")
      .unique()
      .references(() => momoMessages.id),
    balancePesewas: integer("balance_pesewas").notNull(),
    /** When the account held this balance. */
    at: integer("at").notNull(),
  },
  (table) => [primaryKey({ columns: [table.account, table.number] })],
);

/** What became of a payment. The keys give a message one outcome, and a top-up one message. */
export const momoOutcomes = sqliteTable("momo_outcomes", {
  messageId: integer("message_id")
    .primaryKey()
    .references(() => momoMessages.id),
  /** `bound` is to a top-up that an admin had approved, and moves no money. */
  outcome: text("outcome", { enum: ["credited", "bound", "dismissed"] }).notNull(),
  topUpReference: text("top_up_reference")
    .unique()
    .references(() => topUps.reference),
  actorId: text("actor_id"),
  createdAt: integer("created_at").notNull(),
});

/** Automatic credit by day. The check holds the ceiling when several wallets are credited at once. */
export const momoDays = sqliteTable(
  "momo_days",
  {
    day: text("day").primaryKey(),
    creditedPesewas: integer("credited_pesewas").notNull(),
    ceilingPesewas: integer("ceiling_pesewas").notNull(),
  },
  (table) => [check("momo_days_ceiling", sql`${table.creditedPesewas} <= ${table.ceilingPesewas}`)],
);

/** Recent claims, to slow guessing. */
export const momoClaims = sqliteTable(
  "momo_claims",
  {
    userId: text("user_id")
      .notNull()
      .references(() => users.id),
    paymentKey: text("payment_key").notNull(),
    amountPesewas: integer("amount_pesewas").notNull(),
    createdAt: integer("created_at").notNull(),
  },
  (table) => [primaryKey({ columns: [table.userId, table.paymentKey, table.amountPesewas] })],
);
