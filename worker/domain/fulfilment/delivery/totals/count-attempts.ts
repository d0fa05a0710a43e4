// Each attempt stores how the totals count it. A change takes out exactly that and puts in what is now
// true, so a repeated or late report, or an attempt that was never counted, cannot skew them.
import { type SQL, sql } from "drizzle-orm";
import { among, compiledWrite, type Shop, type Write } from "#domain/kernel";
import { type OrdersChange, orders, promptMs } from "#domain/selling/orders";
import type { Attempt, AttemptState, SupplierReport } from "../attempts/attempt";
import { attempts } from "../tables";
import { supplierTotals } from "./tables";

/** An attempt that was put off is not counted, since its order is sent again. */
const countedByState: Record<AttemptState, Attempt["countedAs"]> = {
  unknown: "unknown",
  accepted: "open",
  delivered: "delivered",
  refused: "failed",
  failed: "failed",
  not_bought: "failed",
  reversed: "failed",
  put_off: null,
};

/** The cost that the order was sold at, which no later charge changes. */
export const costOnRecord: SQL<number> = sql`coalesce(${orders.expectedCostPesewas}, ${orders.costPesewas})`;

/**
 * Brings the totals up to date with a report. Commit `totalsWrite` before the attempt's own update, and store
 * `countedAs` in that update. An attempt is first counted with its first reply, which saves a write at the claim.
 */
export function recount(
  { now }: Shop,
  attempt: Attempt,
  report: SupplierReport,
  state: AttemptState,
): { totalsWrite: Write; countedAs: SQL } {
  const next = wasReceived(attempt, report, state) ? countedByState[state] : null;
  const charge = report.chargePesewas ?? null;
  return {
    totalsWrite: recountOne({ reference: attempt.reference, next, charge, now: now() }),
    countedAs: unlessDelivered(sql`${next}`),
  };
}

/** Brings the totals up to date with an admin's finding about many attempts. Commit it before their own update. */
export function recountFoundWrites(
  { db, now }: Shop,
  references: readonly string[],
  state: AttemptState,
): Write[] {
  // As in `wasReceived`, one that was not bought and had no reply may never have been sent.
  const wasSent = state === "delivered" ? sql`true` : sql`${attempts.countedAs} is not null`;
  const which = sql`${among(attempts.reference, references)} and ${wasSent}`;
  const countedAs = countedByState[state];
  return [
    totalsChange(which, sql`${countedAs}`, sql`null`, sql`${now()}`),
    db.update(attempts).set({ countedAs }).where(which),
  ];
}

/** An admin who completes an order that a supplier holds says that it delivered. Some suppliers never say so. */
export function countCompletedByAdmin({ db, now }: Shop, { actorId, steps }: OrdersChange): Write[] {
  const held = steps.flatMap(({ kind, order }) =>
    kind === "completed" && order.holderKind === "supplier" ? (order.holderId ?? []) : [],
  );
  if (actorId === null || held.length === 0) return [];
  const which = sql`${among(attempts.reference, held)} and ${attempts.state} in ('unknown', 'accepted')`;
  return [
    totalsChange(which, sql`'delivered'`, sql`null`, sql`${now()}`),
    db.update(attempts).set({ countedAs: "delivered" }).where(which),
  ];
}

/** After a restore or a crash, an attempt may never have been sent. It counts once its supplier shows that it was. */
function wasReceived({ countedAs }: Attempt, { source }: SupplierReport, state: AttemptState): boolean {
  const isReplyToSend = source === "send" || source === "resend";
  return countedAs !== null || isReplyToSend || (state !== "unknown" && state !== "not_bought");
}

/** Only a failure undoes a delivery that an admin vouched for. */
function unlessDelivered(next: SQL): SQL {
  return sql`iif(${attempts.countedAs} = 'delivered' and ${next} is not 'failed', 'delivered', ${next})`;
}

const recountOne = compiledWrite(
  totalsChange(
    sql`${attempts.reference} = ${sql.placeholder("reference")}`,
    unlessDelivered(sql`${sql.placeholder("next")}`),
    sql`${sql.placeholder("charge")}`,
    sql`${sql.placeholder("now")}`,
  ),
);

/** Moves the attempts that match to how they are `next` counted, with their new `charge` unless that is null. */
function totalsChange(which: SQL, next: SQL, charge: SQL, now: SQL): SQL {
  const [before, after] = [figuresOf("was", "old_charge"), figuresOf("next", "new_charge")];
  const isArriving = "(next is 'delivered' and was is not 'delivered')";
  const changes = [
    ...Object.keys(after).map((column) => [column, `${after[column]} - ${before[column]}`]),
    ["timed", isArriving],
    ["prompt", `${isArriving} and age <= ${promptMs}`],
    ["delivery_ms", `${isArriving} * age`],
  ];
  const each = (write: (column: string, change: string) => string): SQL =>
    sql.raw(changes.map(([column = "", change = ""]) => write(column, change)).join(", "));
  return sql`insert into ${supplierTotals} (supplier, day, ${each((column) => column)})
    select supplier, day, ${each((_, change) => `sum(${change})`)} from (
      select ${attempts.supplier} as supplier, date(${attempts.createdAt} / 1000, 'unixepoch') as day,
        ${attempts.countedAs} as was, ${next} as next, ${costOnRecord} as cost,
        ${attempts.chargePesewas} as old_charge, coalesce(${charge}, ${attempts.chargePesewas}) as new_charge,
        max(0, ${now} - ${attempts.createdAt}) as age
      from ${attempts} cross join ${orders} on ${orders.reference} = ${attempts.orderReference} where ${which})
    where was is not next or old_charge is not new_charge group by supplier, day
    on conflict do update set ${each((column) => `${column} = ${column} + excluded.${column}`)}`;
}

/** What one attempt adds to each column. A failure's charge comes back, so it adds no spend. */
function figuresOf(countedAs: string, charge: string): Record<string, string> {
  const isBought = `${countedAs} in ('delivered', 'open')`;
  return {
    delivered: `(${countedAs} is 'delivered')`,
    failed: `(${countedAs} is 'failed')`,
    open: `(${countedAs} is 'open')`,
    unknown: `(${countedAs} is 'unknown')`,
    charged_pesewas: `iif(${isBought}, coalesce(${charge}, 0), 0)`,
    estimated_pesewas: `iif(${isBought} and ${charge} is null, cost, 0)`,
    unknown_pesewas: `iif(${countedAs} is 'unknown', coalesce(${charge}, cost), 0)`,
  };
}
