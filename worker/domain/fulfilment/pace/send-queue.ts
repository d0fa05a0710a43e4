import { and, sql } from "drizzle-orm";
import { isSendable } from "#domain/fulfilment/delivery";
import type { SupplierName } from "#domain/fulfilment/suppliers";
import { among, commit, read, type Shop } from "#domain/kernel";
import { failJobsWrites, finishJobsWrites, type Job, renewJobsWrites } from "#domain/kernel/outbox";
import { closureAt, openingHours } from "#domain/selling/hours";
import { orders, payerOfOrder } from "#domain/selling/orders";
import { minuteMs } from "#values/dates";
import { FairQueue, type WaitingLot } from "./fair-queue";

/** Well within the time after which a due job counts as stuck. */
const renewAfterMs = 5 * minuteMs;

/** More than a buyer cancels by chance, and few enough that the wasted claims cost little. */
const skipsBeforeFullRead = 3;

interface OpenLot {
  /** Its `send_lot` jobs, by id. */
  jobs: Map<number, Job>;
  /** Its orders that a slot has now. */
  sending: Set<number>;
  /** Its orders must be read again: it has a new job, or one of them could not be claimed. */
  isStale: boolean;
  hasFailed: boolean;
}

/**
 * One supplier's waiting orders, held in memory so that choosing the next reads nothing. A lot is read when
 * its job appears and again when it has run out, and its job ends once that reading finds nothing.
 */
export class SendQueue {
  readonly #lots = new Map<string, OpenLot>();
  readonly #queue = new FairQueue();
  #skipsInARow = 0;

  constructor(private readonly supplier: SupplierName) {}

  get size(): number {
    return this.#queue.size;
  }

  next(): { lot: string; orderId: number } | undefined {
    const next = this.#queue.next();
    if (next) this.#lots.get(next.lot)?.sending.add(next.orderId);
    return next;
  }

  /**
   * A skipped order could not be claimed. One skip is usually a cancelled order, so only its lot is read again.
   * Several in a row suggest a pause or an outage, so every lot is.
   */
  end(lot: string, orderId: number, how: "sent" | "skipped" | "failed"): void {
    const open = this.#lots.get(lot);
    open?.sending.delete(orderId);
    if (open && how === "failed") open.hasFailed = true;
    this.#skipsInARow = how === "skipped" ? this.#skipsInARow + 1 : 0;
    if (open && how === "skipped") open.isStale = true;
    if (this.#skipsInARow >= skipsBeforeFullRead) this.forgetOrders();
  }

  /** Gives no more orders until the next refresh has read them again. */
  forgetOrders(): void {
    this.#skipsInARow = 0;
    this.#queue.remove(this.#queue.lots);
    for (const open of this.#lots.values()) open.isStale = true;
  }

  /** Takes in these due `send_lot` jobs, reads the lots that need it, and ends the jobs of those that are done. */
  async refresh(shop: Shop, due: readonly Job[]): Promise<void> {
    for (const job of due) this.#note(job);
    const queued = new Set(this.#queue.lots);
    const hasRunOut = (lot: string, { sending }: OpenLot): boolean => !queued.has(lot) && sending.size === 0;
    const failed = this.#close((lot, open) => open.hasFailed && hasRunOut(lot, open));
    const stale = [...this.#lots].flatMap(([lot, open]) => (open.isStale || hasRunOut(lot, open) ? lot : []));
    const finished = await this.#reload(shop, stale);
    await commit(shop.db, [
      ...finishJobsWrites(shop, finished),
      ...failJobsWrites(shop, failed),
      ...renewJobsWrites(shop, this.#renew(shop.now())),
    ]);
    if (failed.length > 0 || finished.some(({ problem }) => problem !== ""))
      await shop.live.tellAdmins(["attentionUpdated"]);
  }

  #note(job: Job): void {
    const open = this.#lots.get(job.subject) ?? {
      jobs: new Map(),
      sending: new Set(),
      isStale: false,
      hasFailed: false,
    };
    open.isStale ||= !open.jobs.has(job.id);
    open.jobs.set(job.id, job);
    this.#lots.set(job.subject, open);
  }

  /** Gives the jobs of the lots that have nothing left. */
  async #reload(shop: Shop, stale: readonly string[]): Promise<Job[]> {
    if (stale.length === 0) return [];
    // An order that a slot has now may yet be put off, so its lot will need another reading.
    const empty = new Set(stale.filter((lot) => this.#lots.get(lot)?.sending.size === 0));
    const found = await readWaitingLots(shop, this.supplier, stale);
    this.#queue.remove(stale);
    for (const waiting of found) {
      empty.delete(waiting.lot);
      const sending = this.#lots.get(waiting.lot)?.sending;
      this.#queue.add({ ...waiting, orderIds: waiting.orderIds.filter((id) => !sending?.has(id)) });
    }
    for (const open of stale.flatMap((lot) => this.#lots.get(lot) ?? [])) open.isStale = false;
    return this.#close((lot, { sending }) => empty.has(lot) && sending.size === 0);
  }

  /** Forgets the lots that match, and gives their jobs. */
  #close(matches: (lot: string, open: OpenLot) => boolean): Job[] {
    const closed = [...this.#lots].filter(([lot, open]) => matches(lot, open));
    for (const [lot] of closed) this.#lots.delete(lot);
    return closed.flatMap(([, { jobs }]) => [...jobs.values()]);
  }

  #renew(now: number): Job[] {
    const all = [...this.#lots.values()].flatMap(({ jobs }) => [...jobs.values()]);
    const old = all.filter(({ runAt }) => now - runAt > renewAfterMs);
    for (const job of old) job.runAt = now;
    return old;
  }
}

/** Oldest first. While the shop is closed there are none, and the first sweep after it opens starts them. */
async function readWaitingLots(
  shop: Shop,
  supplier: SupplierName,
  lots: readonly string[],
): Promise<WaitingLot[]> {
  const { db } = shop;
  const { found, hours } = await read(db, {
    hours: openingHours.query(db),
    found: db
      .select({
        lot: orders.lot,
        payer: payerOfOrder.as("payer"),
        ids: sql<string>`json_group_array(${orders.id} order by ${orders.id})`.as("ids"),
      })
      .from(orders)
      .where(and(among(orders.lot, lots), isSendable(shop, supplier)))
      .groupBy(orders.lot)
      .orderBy(sql`min(${orders.id})`),
  });
  if (closureAt(openingHours.from(hours), shop.now())) return [];
  return found.map(({ lot, payer, ids }) => ({ lot, payer, orderIds: JSON.parse(ids) }));
}
