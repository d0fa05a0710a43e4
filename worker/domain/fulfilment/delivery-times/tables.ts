import { integer, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { Network } from "../../../values/networks";

/** What the sweep last made of each network's recent orders, so that no page reads them. */
export const deliveryTimes = sqliteTable("delivery_times", {
  network: text("network").primaryKey().$type<Network>(),
  /** The figures are of deliveries by hand. They say nothing of a supplier's, nor the other way round. */
  isByHand: integer("is_by_hand", { mode: "boolean" }).notNull(),
  /** Rounded. 0 is under a minute, and null means that too little is known. */
  usualMinutes: integer("usual_minutes"),
  isDelayed: integer("is_delayed", { mode: "boolean" }).notNull(),
  /** When the shop last closed or the network last stopped. `resumedAt` is null while that lasts. */
  stoppedAt: integer("stopped_at"),
  resumedAt: integer("resumed_at"),
});

export type DeliveryTimes = typeof deliveryTimes.$inferSelect;
