import type { Write } from "#domain/kernel/database/transaction";
import type { Shop } from "#domain/kernel/shop";
import { minuteMs } from "#values/dates";
import { enqueue, type Lane, supplierLanes } from "./job";

interface Follower {
  lane: Lane;
  /** The job is added only in a shop that has one of these services. */
  needs: readonly Exclude<Lane, "shop">[];
  afterMs?: number;
}

const delivery: Follower = { lane: "shop", needs: supplierLanes };
const sms: Follower = { lane: "sms", needs: ["sms"] };
const telegram: Follower = { lane: "telegram", needs: ["telegram"] };

/** The kinds of job that follow each occasion. */
const jobsAfter = {
  lot_placed: { deliver_lot: delivery, sms_purchase: sms, alert_lot: telegram },
  /** Its subject is the lot, whose last order may end in a rejection. */
  orders_ended: { sms_completion: sms },
  hours_changed: { deliver_waiting: delivery },
  problem_reported: { alert_problem: telegram },
  problem_answered: { chat_problem: telegram },
  top_up_requested: { alert_top_up: telegram },
  concern_raised: { alert_concern: telegram },
  top_up_decided: { sms_top_up: sms, chat_top_up: telegram },
  top_up_reversed: { sms_top_up_reversed: sms, chat_top_up_reversed: telegram },
  /** The wait lets the payer's claim, or a late message, settle it without an admin. */
  momo_received: { alert_momo: { ...telegram, afterMs: 3 * minuteMs } },
  /** Its subject is the kind of job, so that one broken service makes one alert. */
  job_died: { alert_failure: telegram },
} satisfies Record<string, Record<string, Follower>>;

type Occasion = keyof typeof jobsAfter;

/** The jobs for an occasion, leaving out those for a service that the shop does not have. */
export function announce(shop: Shop, occasion: Occasion, subjects: readonly string[]): Write[] {
  return enqueue(
    shop,
    Object.entries<Follower>(jobsAfter[occasion]).flatMap(([kind, { needs, ...job }]) =>
      needs.some((name) => shop.services[name]) ? subjects.map((subject) => ({ ...job, kind, subject })) : [],
    ),
  );
}
