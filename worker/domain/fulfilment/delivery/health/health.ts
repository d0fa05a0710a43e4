import { and, desc, eq, gte, type SQL, sql } from "drizzle-orm";
import { type SupplierName, supplierOf } from "#domain/fulfilment/suppliers";
import { type Read, read, type Shop } from "#domain/kernel";
import { orders, payerOfOrder } from "#domain/selling/orders";
import type { Network } from "#values/networks";
import type { ContextWithOutages, SupplierReport } from "../attempts/attempt";
import { attempts } from "../tables";
import { changeOutages } from "./change-outages";
import { begun, madeReady, type Outage, outagesInForce, recovered, relapsed } from "./outages";
import { isFailingNetwork, isGood, isUnreachable, resultOf, type Send, type SendResult } from "./streaks";

/** Room for a streak of refusals behind a supplier's calls in flight. */
const sendsJudged = 120;
/** How far back, among all suppliers' attempts, a streak is sought. The bound spares each send an index. */
const attemptsSearched = 2000;

/** After the reply to a send is stored: ends the trial that it was, or marks its supplier as down. */
export async function judgeSend(
  shop: Shop,
  { attempt, order, outages }: ContextWithOutages,
  report: SupplierReport,
): Promise<void> {
  const { supplier, reference } = attempt;
  const result = resultOf(report);
  const isFault = result !== "neutral" && !isGood(result);
  if (!isFault && !outages.some(({ trialReference }) => trialReference === reference)) return;
  const reply = report.reply.slice(0, 1000);
  await changeOutages(shop, supplier, async (own) => {
    const tried = own.filter(({ trialReference }) => trialReference === reference);
    const ended = tried.map((outage) => afterTrial(outage, result, reply, shop.now()));
    const isKnown = outagesInForce(own, supplier, order.network).length > 0;
    // A refusal does not fail the trial of a whole supplier, but enough of them show that one network is down.
    const mayBegin = isFault && (!isKnown || (result === "refused" && ended[0]?.state === "ready"));
    const scope = mayBegin && (await failingScope(shop, supplier, order.network, own));
    const before = own.find((outage) => outage.scope === scope);
    if (!scope || (before && before.state !== "up")) return ended;
    const isAnswering = scope !== "all" || !supplierOf(shop, supplier)?.balance;
    return [...ended, begun(before, { supplier, scope, reply, isAnswering }, shop.now())];
  });
}

function afterTrial(outage: Outage, result: SendResult, reply: string, now: number): Outage {
  if (isGood(result)) return recovered(outage, now);
  // A resend may fail for a reason of its own order's, so it keeps the supplier out no longer.
  if (outage.state !== "trying") return { ...outage, trialReference: null };
  const provesNothing = result === "neutral" || (result === "refused" && outage.scope === "all");
  return provesNothing ? madeReady(outage, now) : relapsed(outage, reply, now);
}

/** A supplier that refuses one network, or whose upstream for it is failing, keeps its other networks. */
async function failingScope(
  shop: Shop,
  supplier: SupplierName,
  network: Network,
  outages: Outage[],
): Promise<Outage["scope"] | undefined> {
  // What was sent before it last came back belongs to that outage, however late the reply.
  const since = (scopes: Outage["scope"][]): SQL => {
    const ended = outages.filter(({ scope, state }) => state === "up" && scopes.includes(scope));
    return gte(attempts.createdAt, Math.max(0, ...ended.map(({ changedAt }) => changedAt)));
  };
  const { all, ofNetwork } = await read(shop.db, {
    all: latestSends(shop, supplier, since(["all"])),
    ofNetwork: latestSends(shop, supplier, and(since(["all", network]), eq(orders.network, network))),
  });
  if (isUnreachable(all)) return "all";
  return isFailingNetwork(ofNetwork) ? network : undefined;
}

/** An attempt is inserted just before its call, so the rows are in the order of sending. */
function latestSends({ db }: Shop, supplier: SupplierName, where: SQL | undefined): Read<Send[]> {
  const place = sql`${attempts}.rowid`;
  return db
    .select({ result: attempts.sendResult, buyer: payerOfOrder.as("buyer") })
    .from(attempts)
    .crossJoin(orders)
    .where(
      and(
        sql`${place} > (select max(rowid) from ${attempts}) - ${attemptsSearched}`,
        eq(attempts.supplier, supplier),
        sql`${attempts.sendResult} is not 'neutral'`,
        eq(orders.reference, attempts.orderReference),
        where,
      ),
    )
    .orderBy(desc(place))
    .limit(sendsJudged);
}
