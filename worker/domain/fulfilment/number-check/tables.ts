import { index, integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";

/** What each supplier last said about a number. */
export const checkedNumbers = sqliteTable(
  "checked_numbers",
  {
    receiver: text("receiver").notNull(),
    supplier: text("supplier").notNull(),
    /** Whether it is on that supplier's list. Both are null until the supplier has said. */
    isListed: integer("is_listed", { mode: "boolean" }),
    answeredAt: integer("answered_at"),
    /** Set before the call, so that a second preview does not ask while the first one's call is out. */
    askedAt: integer("asked_at").notNull(),
    /** That call has not ended yet. */
    isAwaited: integer("is_awaited", { mode: "boolean" }).notNull().default(false),
  },
  (table) => [
    primaryKey({ columns: [table.receiver, table.supplier] }),
    index("checked_numbers_by_time").on(table.askedAt),
  ],
);

/** The latest calls to each supplier's number check, which all requests count against its allowance. */
export const numberCheckCalls = sqliteTable(
  "number_check_calls",
  {
    /** The id of the reservation that it was made under, and its place among that one's calls. */
    reservation: text("reservation").notNull(),
    place: integer("place").notNull(),
    supplier: text("supplier").notNull(),
    /** Whose preview it was made for. */
    buyerId: text("buyer_id").notNull(),
    /** Set if the call failed. The supplier is not called again before then. */
    restUntil: integer("rest_until"),
    createdAt: integer("created_at").notNull(),
  },
  (table) => [primaryKey({ columns: [table.reservation, table.place] })],
);
