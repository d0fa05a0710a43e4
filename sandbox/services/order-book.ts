import { minuteMs } from "#values/dates";
import type { Surroundings } from "../stand-in";
import { PriceList, type SizesInGb } from "./price-list";

/** An order is `waiting` while its receiver is not on MTN's list. */
export type BookStatus = "pending" | "waiting" | "processing" | "completed" | "failed" | "refunded";

export interface BookOrder {
  /** As the shop sent it. */
  reference: string;
  /** What the supplier's records call it. Null if the bundle went and the supplier kept no record. */
  recordedAs: string | null;
  receiver: string;
  network: string;
  offer: string;
  costPesewas: number;
  status: BookStatus;
  boughtAt: number;
  webhook?: string | undefined;
}

export type Purchase = Pick<BookOrder, "reference" | "receiver" | "network" | "offer" | "webhook"> &
  Partial<Pick<BookOrder, "recordedAs" | "status">>;

/** Where a caller stands in the current minute of a rate limit. */
export interface Allowance {
  isOver: boolean;
  limit: number;
  remaining: number;
  resetInSeconds: number;
}

/** Long enough to see an order processing. */
export const DELIVERY_MS = 2000;
/** What the shop has with each stand-in when the sandbox starts. */
export const SUPPLIER_BALANCE_PESEWAS = 1_000_000;
/** So that a person can see the number check's warning without setting anything up. */
export const UNLISTED_NUMBER = "0550000072";

/** What every supplier's stand-in keeps, and the handles by which a test steers it. */
export class OrderBook {
  /** Every bundle that was bought, oldest first, whether or not the supplier knows of it. */
  readonly bought: BookOrder[] = [];
  readonly prices: PriceList;
  /** The numbers that are not on MTN's list at this supplier. Only one that has a number check minds. */
  readonly unlisted = new Set([UNLISTED_NUMBER]);
  balancePesewas = SUPPLIER_BALANCE_PESEWAS;
  /** Undefined for no limit. */
  callsAMinute: number | undefined;
  /** How many calls it has turned away for coming too fast. */
  rateLimitedCalls = 0;
  /** While set, orders stay pending. */
  holdsDeliveries = false;
  /** While set, orders end as failed, even those that were called completed at once. */
  failsDeliveries = false;
  /** While set, a purchase gets a server error and buys nothing. Every other call works. */
  failsPurchases = false;
  /** While unset, statuses change with no webhook. */
  sendsWebhooks = true;
  /** While set, it replaces the body of each reply to a purchase that went through. */
  reword: ((usual: object) => unknown) | undefined;

  readonly #around: Surroundings;
  readonly #notify: ((order: BookOrder) => Promise<number>) | undefined;
  /** The orders that `tick` has yet to end. */
  readonly #unsettled = new Set<BookOrder>();
  readonly #minutes = new Map<string, { endsAt: number; calls: number }>();

  constructor(
    around: Surroundings,
    { notify, sizes }: { notify?: (order: BookOrder) => Promise<number>; sizes?: SizesInGb } = {},
  ) {
    this.#around = around;
    this.#notify = notify;
    this.prices = new PriceList(sizes);
  }

  get hasWebhooks(): boolean {
    return this.#notify !== undefined;
  }

  /** By what the supplier's records call it. */
  find(recordedAs: string): BookOrder | undefined {
    return this.bought.find((order) => order.recordedAs === recordedAs);
  }

  buy(purchase: Purchase, costPesewas: number): BookOrder {
    const usual = { recordedAs: purchase.reference, status: "pending" } as const;
    const order: BookOrder = { ...usual, ...purchase, costPesewas, boughtAt: this.#around.now() };
    this.balancePesewas -= costPesewas;
    this.bought.push(order);
    if (order.recordedAs !== null) this.#unsettled.add(order);
    return order;
  }

  /** Counts a call against a limit, in minutes that start with their first call. Each `kind` counts apart. */
  countCall(kind = "any", limit = this.callsAMinute): Allowance | undefined {
    if (limit === undefined) return undefined;
    const now = this.#around.now();
    const current = this.#minutes.get(kind);
    const minute = current && now < current.endsAt ? current : { endsAt: now + minuteMs, calls: 0 };
    this.#minutes.set(kind, minute);
    const isOver = ++minute.calls > limit;
    if (isOver) this.rateLimitedCalls += 1;
    const resetInSeconds = Math.ceil((minute.endsAt - now) / 1000);
    return { isOver, limit, remaining: Math.max(0, limit - minute.calls), resetInSeconds };
  }

  worded(usual: object, status = 200): Response {
    return Response.json(this.reword ? this.reword(usual) : usual, { status });
  }

  /** Any status may follow any other, as at the real suppliers. Gives the webhook's status, or 0 for none. */
  async setStatus(order: BookOrder, status: BookStatus): Promise<number> {
    const charged = (): number => (["failed", "refunded"].includes(order.status) ? 0 : order.costPesewas);
    this.balancePesewas += charged();
    order.status = status;
    this.balancePesewas -= charged();
    if (status === "pending") this.#unsettled.add(order);
    else this.#unsettled.delete(order);
    return this.sendsWebhooks && this.#notify && order.recordedAs !== null ? this.#notify(order) : 0;
  }

  readonly tick = async (): Promise<void> => {
    if (this.holdsDeliveries) return;
    const latest = this.#around.now() - DELIVERY_MS;
    const due = [...this.#unsettled].filter(
      ({ status, receiver, boughtAt }) =>
        boughtAt <= latest && !(status === "waiting" && this.unlisted.has(receiver)),
    );
    await Promise.all(
      due.map((order) => this.setStatus(order, this.failsDeliveries ? "failed" : "completed")),
    );
  };
}
