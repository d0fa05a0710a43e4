import { integer, sqliteTable, text } from "drizzle-orm/sqlite-core";
import { userIdColumn } from "#domain/people/accounts";

/** The store sales that wait for their agent's next message. None stays for much over a minute, so it has no index. */
export const untoldSales = sqliteTable("untold_sales", {
  orderId: integer("order_id").primaryKey(),
  agentId: text("agent_id").notNull(),
});

/** The agents who have turned these messages off. */
export const mutedDigests = sqliteTable("muted_digests", { userId: userIdColumn().primaryKey() });
