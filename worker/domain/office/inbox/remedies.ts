import type { IncidentKind } from "#domain/kernel/incidents/incident";
import { handlesOrders, isAdmin, type Standing } from "#domain/people/accounts/permissions";

/** Jobs are listed beside the concerns: those that gave up, and those that are still trying. */
export type Trouble = IncidentKind | "job_dead" | "job_failing";

export const remedyNames = [
  "look_up",
  "delivered",
  "not_bought",
  "was_sent",
  "not_sent",
  "retry",
  "by_hand",
  "reject",
  "resume",
  "dismiss",
  "run_again",
  "discard",
] as const;
export type Remedy = (typeof remedyNames)[number];

interface Handling {
  subject: "order" | "payment" | "momo" | "supplier" | "network" | "books" | "job" | "top_up" | "shop";
  /** What is safe for one. A payment is settled on its own page. */
  remedies: readonly Remedy[];
  /** Whether they are as safe for a whole group. */
  inBulk: boolean;
}

/** In the order in which they are listed: the most urgent first. */
export const handling: Record<Trouble, Handling> = {
  work_paused: { subject: "shop", remedies: ["resume"], inBulk: false },
  books_differ: { subject: "books", remedies: [], inBulk: false },
  momo_reversed: { subject: "momo", remedies: [], inBulk: false },
  momo_withheld: { subject: "momo", remedies: [], inBulk: false },
  unknown_outcome: { subject: "order", remedies: ["look_up", "delivered", "not_bought"], inBulk: false },
  restored_order: { subject: "order", remedies: ["was_sent", "not_sent"], inBulk: true },
  restored_top_up: { subject: "top_up", remedies: [], inBulk: false },
  failed_after_delivery: { subject: "order", remedies: ["look_up", "dismiss"], inBulk: false },
  accepted_unexpectedly: { subject: "order", remedies: ["dismiss"], inBulk: false },
  delivered_unexpectedly: { subject: "order", remedies: ["dismiss"], inBulk: false },
  payment_mismatch: { subject: "payment", remedies: [], inBulk: false },
  payment_disputed: { subject: "payment", remedies: [], inBulk: false },
  payment_refunded: { subject: "payment", remedies: [], inBulk: false },
  momo_fork: { subject: "momo", remedies: [], inBulk: false },
  momo_gap: { subject: "momo", remedies: [], inBulk: false },
  momo_silent: { subject: "momo", remedies: [], inBulk: false },
  supplier_out_of_funds: { subject: "supplier", remedies: ["resume"], inBulk: false },
  network_paused: { subject: "network", remedies: ["resume"], inBulk: false },
  supplier_refused: { subject: "order", remedies: ["retry", "by_hand", "reject"], inBulk: true },
  supplier_low_balance: { subject: "supplier", remedies: [], inBulk: false },
  long_wait: { subject: "order", remedies: ["look_up", "dismiss"], inBulk: true },
  job_dead: { subject: "job", remedies: ["run_again", "discard"], inBulk: true },
  job_failing: { subject: "job", remedies: ["run_again"], inBulk: true },
};

export const troubles = Object.keys(handling) as Trouble[];

export function isJobTrouble(trouble: Trouble): trouble is "job_dead" | "job_failing" {
  return handling[trouble].subject === "job";
}

/** Staff get only what is about one order. */
export function troublesFor(user: Standing): Trouble[] {
  if (isAdmin(user)) return troubles;
  return handlesOrders(user) ? troubles.filter((trouble) => handling[trouble].subject === "order") : [];
}
