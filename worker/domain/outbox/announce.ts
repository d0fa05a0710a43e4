import type { Write } from "../core/batch";
import { insertRows } from "../core/rows";
import type { Shop } from "../core/shop";
import { jobs } from "./tables";

/** The outside work that follows each occasion. */
const jobsAfter = {
  lot_placed: ["deliver_lot", "sms_purchase"],
  order_completed: ["sms_completion"],
  top_up_decided: ["sms_top_up"],
} as const;

export type Occasion = keyof typeof jobsAfter;

/** The outbox rows to commit together with their cause, so that neither exists without the other. */
export function announce(shop: Shop, occasion: Occasion, subjects: readonly string[]): Write[] {
  const now = shop.now();
  return insertRows(
    jobs,
    jobsAfter[occasion].flatMap((kind) =>
      subjects.map((subject) => ({ kind, subject, runAt: now, createdAt: now })),
    ),
  );
}
