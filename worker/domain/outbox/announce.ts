import type { Write } from "../core/batch";
import type { Shop } from "../core/shop";
import { enqueue, type Lane, supplierLanes } from "./job";

/** The jobs that follow each occasion, with their lanes. */
const jobsAfter = {
  lot_placed: { deliver_lot: "shop", sms_purchase: "sms", alert_lot: "telegram" },
  /** Its subject is the lot, whose last order may end in a rejection. */
  orders_ended: { sms_completion: "sms" },
  hours_changed: { deliver_waiting: "shop" },
  problem_reported: { alert_problem: "telegram" },
  problem_answered: { chat_problem: "telegram" },
  top_up_requested: { alert_top_up: "telegram" },
  concern_raised: { alert_concern: "telegram" },
  top_up_decided: { sms_top_up: "sms", chat_top_up: "telegram" },
} as const satisfies Record<string, Record<string, Lane>>;

export type Occasion = keyof typeof jobsAfter;

/** The jobs for an occasion, leaving out those for a service that the shop does not have. */
export function announce(shop: Shop, occasion: Occasion, subjects: readonly string[]): Write[] {
  return enqueue(
    shop,
    Object.entries<Lane>(jobsAfter[occasion])
      .filter(([kind, lane]) => isNeeded(shop, kind, lane))
      .flatMap(([kind, lane]) => subjects.map((subject) => ({ lane, kind, subject }))),
  );
}

function isNeeded({ services }: Shop, kind: string, lane: Lane): boolean {
  const servedBy = kind.startsWith("deliver_") ? supplierLanes : [lane];
  return servedBy.some((name) => name === "shop" || Reflect.get(services, name));
}
