import { ne } from "drizzle-orm";
import { type JobHandler, runDueJobs } from "#domain/kernel/outbox";
import { followGuestRefund, sweepGuestRefunds } from "#domain/selling/checkout";
import {
  correctGuestOrder,
  type GuestPurchase,
  startGuestCheckout,
  takeGuestRefund,
  trackGuestOrder,
} from "#domain/selling/guests";
import { jobs } from "#tables/kernel/outbox";
import { assert } from "#values/assert";
import { minuteMs } from "#values/dates";
import { done, type Stage, unrefused } from "./trade";

export interface GuestSale {
  token: string;
  paymentReference: string;
  orderReference: string;
}

/** A guest checks out, approves the prompt, and sees the order on the tracking page. */
export async function buyAsGuest(stage: Stage, purchase: GuestPurchase): Promise<GuestSale> {
  const { shop, sandbox } = stage.suppliers;
  const { token, reference } = unrefused(await startGuestCheckout(shop, purchase));
  await sandbox.paystack.approve(reference, { quietly: true });
  const { order } = done(stage, await trackGuestOrder(shop, token));
  assert(order, "an approved prompt buys its bundle");
  return { token, paymentReference: reference, orderReference: order.reference };
}

/** Gives the reference of the order that replaces the rejected one. */
export async function correctNumber(stage: Stage, { token }: GuestSale, receiver: string): Promise<string> {
  const { order } = done(stage, await correctGuestOrder(stage.suppliers.shop, token, { receiver }));
  assert(order, "a correction places an order");
  return order.reference;
}

/** The guest takes the refund, and Paystack pays it within minutes. */
export async function takeRefund(stage: Stage, { token, paymentReference }: GuestSale): Promise<void> {
  const { shop, sandbox } = stage.suppliers;
  done(stage, await takeGuestRefund(shop, token));
  await runJobs(stage, followGuestRefund);
  await sandbox.paystack.endRefund(paymentReference, "processed", { quietly: true });
  stage.clock.now += 5 * minuteMs;
  await sweepGuestRefunds(shop);
  await runJobs(stage, followGuestRefund);
}

/** Runs the jobs of one kind, and drops the others. */
export async function runJobs({ suppliers: { shop } }: Stage, handler: JobHandler): Promise<void> {
  await shop.db.delete(jobs).where(ne(jobs.kind, handler.type.kind));
  for (const lane of ["shop", "paystack"] as const) await runDueJobs(shop, [handler], lane);
}
