import { sql } from "drizzle-orm";
import { check, index, integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";
import { oneOf } from "#domain/kernel";
import { userIdColumn } from "#domain/people/accounts";
import { dataNetworks } from "../../../values/networks";
import { payoutStatuses } from "../../../values/payouts";

/** Nothing changes a payout's user, amount, phone or network once it has been asked for. */
export const payouts = sqliteTable(
  "payouts",
  {
    id: integer("id").primaryKey(),
    reference: text("reference").notNull().unique(),
    userId: userIdColumn(),
    amountPesewas: integer("amount_pesewas").notNull(),
    phone: text("phone").notNull(),
    network: text("network", { enum: dataNetworks }).notNull(),
    /** Whose number Paystack says it is. Only admins see it. Null until a look-up finds it. */
    payeeName: text("payee_name"),
    status: text("status", { enum: payoutStatuses }).notNull(),
    lastEventNumber: integer("last_event_number").notNull(),
    isByHand: integer("is_by_hand", { mode: "boolean" }).notNull().default(false),
    /** Why it was declined, as the agent sees it. */
    reason: text("reason").notNull().default(""),
    /** For admins: what last went wrong with its transfer. It may end in Paystack's raw reply. */
    problem: text("problem").notNull().default(""),
    /** When it was last approved for a transfer. Null if no transfer was ever tried. */
    approvedAt: integer("approved_at"),
    /** When the last send began that Paystack did not refuse. Null if no transfer can have been made. */
    sentAt: integer("sent_at"),
    /** The key that made that send, or that has since found its transfer. Null if an older release sent it. */
    keyId: text("key_id"),
    /** That key is gone, and the last look-up could not see its open transfer. */
    isUnseen: integer("is_unseen", { mode: "boolean" }).notNull().default(false),
    /** Paystack's own name for the transfer, once it has admitted to having it. */
    transferCode: text("transfer_code"),
    /** When the sweep next asks Paystack about it. */
    nextCheckAt: integer("next_check_at"),
    /** How many more payouts the limits allowed after this one. Its check enforces them on requests that commit together. */
    room: integer("room").notNull(),
    createdAt: integer("created_at").notNull(),
  },
  (table) => [
    index("payouts_by_time").on(table.createdAt),
    index("payouts_by_user").on(table.userId, table.createdAt),
    index("payouts_by_status").on(table.status, table.createdAt),
    index("payouts_by_phone").on(table.phone),
    index("payouts_by_next_check").on(table.nextCheckAt).where(sql`${table.nextCheckAt} is not null`),
    check("payouts_amount", sql`${table.amountPesewas} > 0`),
    check("payouts_status", oneOf(table.status, payoutStatuses)),
    check("payouts_room", sql`${table.room} >= 0`),
  ],
);

/** A payout's history. Optimistic lock: each change takes the next number, so the loser of a race fails. */
export const payoutEvents = sqliteTable(
  "payout_events",
  {
    payoutReference: text("payout_reference")
      .notNull()
      .references(() => payouts.reference),
    number: integer("number").notNull(),
    /** The payout's status after it. */
    status: text("status", { enum: payoutStatuses }).notNull(),
    /** What happened, for admins. It may end in Paystack's raw reply. */
    detail: text("detail").notNull(),
    actorId: text("actor_id"),
    createdAt: integer("created_at").notNull(),
  },
  (table) => [primaryKey({ columns: [table.payoutReference, table.number] })],
);
