import { check, index, integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";
import { oneOf } from "#domain/kernel";
import { userIdColumn } from "#domain/people/accounts";
import { orders } from "#domain/selling/orders";
import { problemCauses } from "../../../values/problem-causes";

export const problemStatuses = ["open", "closed", "refunded"] as const;

/** An order has one row here at most, so one open problem at most. A later report reopens it. */
export const problems = sqliteTable(
  "problems",
  {
    id: text("id").primaryKey(),
    orderReference: text("order_reference")
      .notNull()
      .unique()
      .references(() => orders.reference),
    userId: userIdColumn(),
    status: text("status", { enum: problemStatuses }).notNull(),
    /** The buyer's latest message, copied here so that a list need not read the notes. */
    complaint: text("complaint").notNull(),
    /** The cause that the buyer last chose, since it was last reported. */
    cause: text("cause", { enum: problemCauses }),
    /** Whether the shop wrote last. */
    isAnswered: integer("is_answered", { mode: "boolean" }).notNull(),
    /** When it was last reported. */
    createdAt: integer("created_at").notNull(),
  },
  (table) => [
    index("problems_by_status").on(table.status, table.createdAt, table.id),
    index("problems_by_user").on(table.userId, table.status),
    index("problems_by_user_and_time").on(table.userId, table.createdAt, table.id),
    check("problems_status", oneOf(table.status, problemStatuses)),
  ],
);

/** The buyer writes the first two kinds, and the shop the rest. */
export const noteKinds = ["reported", "added", "replied", "closed", "refunded"] as const;

/** Every change to a problem. The unique note number is an optimistic lock: the loser of a race fails. */
export const problemNotes = sqliteTable(
  "problem_notes",
  {
    orderReference: text("order_reference")
      .notNull()
      .references(() => problems.orderReference),
    number: integer("number").notNull(),
    kind: text("kind", { enum: noteKinds }).notNull(),
    text: text("text").notNull(),
    cause: text("cause", { enum: problemCauses }),
    authorId: text("author_id").notNull(),
    createdAt: integer("created_at").notNull(),
  },
  (table) => [primaryKey({ columns: [table.orderReference, table.number] })],
);
