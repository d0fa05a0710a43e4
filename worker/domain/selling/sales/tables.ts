import { sql } from "drizzle-orm";
import { index, integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";

/** A guest bought it in her store, or she bought it from her wallet to sell on. */
const channels = ["store", "wallet"] as const;
export type Channel = (typeof channels)[number];

/** An agent's sales, summed by the day on which they were placed. */
export const salesTotals = sqliteTable(
  "sales_totals",
  {
    /** The agent, whose id is also her store's. */
    agentId: text("agent_id").notNull(),
    /** A day, or `ever` for a store. */
    period: text("period").notNull(),
    channel: text("channel", { enum: channels }).notNull(),
    count: integer("count").notNull(),
    /** What her customers paid. */
    takingsPesewas: integer("takings_pesewas").notNull(),
    /** Her commission in the store. From the wallet, her selling price less her own price. */
    profitPesewas: integer("profit_pesewas").notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.agentId, table.period, table.channel] }),
    // For the nightly check, which goes by day. Only the first sale of an agent's day writes to it.
    index("sales_totals_by_period").on(table.period),
  ],
);

/**
 * Most numbers get a bundle or two. Leaving those who have spent less than GH₵ 50 out of the ranking's index
 * saves a written row for each of their orders.
 */
export const isRegular = sql`takings_pesewas >= 5000`;

/** All that an agent has sold to one number, in both channels. */
export const customerTotals = sqliteTable(
  "customer_totals",
  {
    agentId: text("agent_id").notNull(),
    receiver: text("receiver").notNull(),
    /** The latest name that one of her lists gave this number. */
    name: text("name"),
    count: integer("count").notNull(),
    takingsPesewas: integer("takings_pesewas").notNull(),
    profitPesewas: integer("profit_pesewas").notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.agentId, table.receiver] }),
    index("customer_totals_regulars").on(table.agentId, table.takingsPesewas).where(isRegular),
  ],
);
