import { isShops, refundsOf } from "../model/paystack";
import type { World } from "../world";

/** Each way in which the shop's account at Paystack changes for a while: a part of the stand-in, and its switches. */
const troubles: Record<string, [part: string, switches: object]> = {
  "refuses transfers": ["business", { isStarter: true }],
  "pays transfers at once": ["business", { paysAtOnce: true }],
  "has no funds for refunds": ["refunding", { hasFunds: false }],
  "replies to a refund before its webhook": ["refunding", { tellsAtOnce: false }],
  "lists no refunds": ["refundList", { status: 503 }],
};

export async function troublePaystack(world: World): Promise<void> {
  const { chance, clock, troubled } = world;
  const [trouble, [part, switches]] = chance.pick(Object.entries(troubles));
  if (troubled.has(trouble)) return;
  const controls = world.sandbox.paystack[part];
  const usual = Object.fromEntries(Object.keys(switches).map((key) => [key, controls[key]]));
  world.count(`Paystack ${trouble}`);
  troubled.add(trouble);
  Object.assign(controls, switches);
  await clock.sleep(10_000 + chance.below(60_000));
  Object.assign(controls, usual);
  troubled.delete(trouble);
}

/** Ends some of the refunds that the shop asked for. One that lacks the payer's details waits until an admin gives them. */
export function endRefunds(world: World): void {
  const { paystack } = world.sandbox;
  const isUnderWay = ({ status }) => status === "pending" || status === "needs-attention";
  for (const refund of paystack.refunds.filter(isUnderWay)) {
    if (!isShops(refund) || !world.chance.oneIn(refund.status === "pending" ? 2 : 8)) continue;
    // The stand-in moves a payment's oldest refund that is under way.
    const oldest = refundsOf(world, refund.transaction).find(isUnderWay);
    if (oldest !== refund) continue;
    const status = world.strikes("refund fails", 4)
      ? world.chance.pick(["failed", "failed", "needs-attention"])
      : "processed";
    const how = { quietly: world.strikes("webhook lost", 5) };
    world.clock.detach(paystack.endRefund(refund.transaction.reference, status, how));
  }
}

/** Ends some of the transfers. A few that succeed are reversed later. At times, new ones need a one-time code. */
export function endTransfers(world: World): void {
  const { chance, clock } = world;
  const { paystack } = world.sandbox;
  paystack.business.asksForCode = chance.oneIn(3);
  for (const { reference, status } of paystack.transfers.values()) {
    if (status !== "pending" || chance.oneIn(2)) continue;
    const end = (ending: string) =>
      paystack.endTransfer(reference, ending, { quietly: world.strikes("webhook lost", 4) });
    const fails = world.strikes("transfer fails", 5);
    clock.detach(end(fails ? chance.pick(["failed", "reversed"]) : "success"));
    if (!fails && world.strikes("transfer reversed late", 5))
      clock.detach(clock.sleep(chance.below(60_000)).then(() => end("reversed")));
  }
}
