import { index, integer, sqliteTable, text } from "drizzle-orm/sqlite-core";
import { networks } from "../../../values/networks";

/** One purchase by a guest. Its prompts are the payments whose `purchaseKey` is its id. */
export const guestCheckouts = sqliteTable(
  "guest_checkouts",
  {
    /** A keyed hash of the payer's number and idempotency key, so that no two payers' keys meet. */
    id: text("id").primaryKey(),
    tokenHash: text("token_hash").notNull().unique(),
    /** Encrypted, so that the link can be given again to a repeated request, or by SMS. */
    sealedToken: text("sealed_token").notNull(),
    /** Null on the shop's own page. */
    storeId: text("store_id"),
    // What was asked for. A payment's own copy is erased when it closes, with or without an order.
    network: text("network", { enum: networks }).notNull(),
    offer: text("offer").notNull(),
    receiver: text("receiver").notNull(),
    createdAt: integer("created_at").notNull(),
  },
  (table) => [index("guest_checkouts_by_time").on(table.createdAt)],
);

/** Stores that are flooded with unpaid checkouts, or lately were, so that the admins hear of a flood once. */
export const guestFloods = sqliteTable("guest_floods", {
  /** Empty for the shop's own page. */
  storeId: text("store_id").primaryKey(),
  seenAt: integer("seen_at").notNull(),
});
