import { sql } from "drizzle-orm";
import { check, index, integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";
import { userIdColumn } from "#domain/people/accounts";
import { topUpCodes, topUps } from "../tables";
import type { MomoAccount, MomoMessage, ReversalStage } from "./port";
import type { ReviewReason, Trust } from "./reasons";

/** Every message that the owner's phone forwarded, with what was read from it. */
export const momoMessages = sqliteTable(
  "momo_messages",
  {
    id: integer("id").primaryKey(),
    /** A hash of the sender and the text, so that a repeat is stored once. */
    fingerprint: text("fingerprint").notNull().unique(),
    sender: text("sender").notNull(),
    text: text("text").notNull(),
    account: text("account").$type<MomoAccount>(),
    kind: text("kind").notNull().$type<MomoMessage["kind"]>(),
    amountPesewas: integer("amount_pesewas"),
    feePesewas: integer("fee_pesewas").notNull().default(0),
    changePesewas: integer("change_pesewas"),
    balancePesewas: integer("balance_pesewas"),
    transactionId: text("transaction_id"),
    paymentKey: text("payment_key"),
    /** Whatever in the reference has the shape of a top-up code. */
    codes: text("codes", { mode: "json" }).notNull().$type<string[]>(),
    payerName: text("payer_name"),
    payerPhone: text("payer_phone"),
    trust: text("trust").notNull().$type<Trust>(),
    /** Why it is on the review list. Null when it is not. */
    reason: text("reason").$type<ReviewReason>(),
    /** Why only an admin may credit it. Once set, it is never credited automatically. */
    manualReason: text("manual_reason").$type<ReviewReason>(),
    /** Set until matching has seen its current state, so that the sweep can finish after a crash. */
    isDue: integer("is_due", { mode: "boolean" }).notNull(),
    /** The reversal that it reports. */
    reversalId: integer("reversal_id"),
    sentAt: integer("sent_at").notNull(),
    createdAt: integer("created_at").notNull(),
  },
  (table) => [
    index("momo_messages_by_time").on(table.createdAt),
    index("momo_messages_by_sending").on(table.sentAt),
    index("momo_messages_by_payment").on(table.paymentKey),
    index("momo_messages_by_trust").on(table.account, table.trust, table.createdAt),
    index("momo_messages_in_review").on(table.createdAt).where(sql`${table.reason} is not null`),
    index("momo_messages_due").on(table.id).where(sql`${table.isDue} = 1`),
    index("momo_messages_by_reversal").on(table.reversalId).where(sql`${table.reversalId} is not null`),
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

/** The balance chain: an account's trusted balances in order. The key lets only one message follow each. */
export const momoLinks = sqliteTable(
  "momo_links",
  {
    account: text("account").notNull().$type<MomoAccount>(),
    number: integer("number").notNull(),
    /** How the balance came to be trusted. A `fork` stops the chain until an `entered` or `rejoined` link. */
    kind: text("kind", { enum: ["entered", "followed", "confirmed", "fork", "rejoined"] }).notNull(),
    /** Null where the owner entered the balance, or late messages explained a fork without a reversal. */
    messageId: integer("message_id")
      .unique()
      .references(() => momoMessages.id),
    balancePesewas: integer("balance_pesewas").notNull(),
    /** When the account held this balance. */
    at: integer("at").notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.account, table.number] }),
    index("momo_links_by_time").on(table.account, table.at, table.number),
  ],
);

/** What became of a payment. The keys give a message one outcome, and a top-up one message. */
export const momoOutcomes = sqliteTable("momo_outcomes", {
  messageId: integer("message_id")
    .primaryKey()
    .references(() => momoMessages.id),
  /** `bound` means matched to a top-up that an admin had already approved, so no money moved. */
  outcome: text("outcome", { enum: ["credited", "bound", "dismissed"] }).notNull(),
  topUpReference: text("top_up_reference")
    .unique()
    .references(() => topUps.reference),
  actorId: text("actor_id"),
  createdAt: integer("created_at").notNull(),
});

/** A payment that the network says it is taking back, however many texts say so. */
export const momoReversals = sqliteTable(
  "momo_reversals",
  {
    /** The id of the first message that reported it. */
    id: integer("id")
      .primaryKey()
      .references(() => momoMessages.id),
    account: text("account").notNull().$type<MomoAccount>(),
    stage: text("stage").notNull().$type<ReversalStage>(),
    amountPesewas: integer("amount_pesewas").notNull(),
    payerPhone: text("payer_phone"),
    /** The transaction id that a text names, or else that of the payment which an admin chose. */
    paymentKey: text("payment_key"),
    sentAt: integer("sent_at").notNull(),
  },
  (table) => [index("momo_reversals_by_time").on(table.sentAt)],
);

/** What an admin did about a reversal. The keys let it be settled once, and a top-up be taken back once. */
export const momoReversalOutcomes = sqliteTable("momo_reversal_outcomes", {
  reversalId: integer("reversal_id")
    .primaryKey()
    .references(() => momoReversals.id),
  /** `cancelled` is for a payment that had not been credited, and moves no money. */
  outcome: text("outcome", { enum: ["taken_back", "cancelled", "dismissed"] }).notNull(),
  topUpReference: text("top_up_reference")
    .unique()
    .references(() => topUps.reference),
  takenBackPesewas: integer("taken_back_pesewas").notNull().default(0),
  lostPesewas: integer("lost_pesewas").notNull().default(0),
  owedPesewas: integer("owed_pesewas").notNull().default(0),
  actorId: text("actor_id"),
  createdAt: integer("created_at").notNull(),
});

/** The total credited automatically each day. The check enforces the ceiling across concurrent credits. */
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
    userId: userIdColumn(),
    paymentKey: text("payment_key").notNull(),
    amountPesewas: integer("amount_pesewas").notNull(),
    createdAt: integer("created_at").notNull(),
  },
  (table) => [primaryKey({ columns: [table.userId, table.paymentKey, table.amountPesewas] })],
);
