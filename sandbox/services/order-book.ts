import type { Surroundings } from "../stand-in";

export type BookStatus = "pending" | "processing" | "completed" | "failed" | "refunded";

export interface BookOrder {
  /** As the shop sent it. */
  reference: string;
  receiver: string;
  network: string;
  offer: string;
  costPesewas: number;
  status: BookStatus;
  boughtAt: number;
  webhook?: string | undefined;
}

export type Purchase = Pick<BookOrder, "reference" | "receiver" | "network" | "offer" | "webhook">;

/** Long enough to see an order processing. */
export const DELIVERY_MS = 2000;
const PESEWAS_PER_GB = 400;

export function costOf(gigabytes: number): number {
  return Math.round(gigabytes * PESEWAS_PER_GB);
}

/** What every supplier's stand-in keeps, and the handles by which a test steers it. */
export class OrderBook {
  /** All that was bought, oldest first. */
  readonly bought: BookOrder[] = [];
  balancePesewas = 1_000_000;
  /** While set, orders stay pending. */
  holdsDeliveries = false;
  /** While unset, statuses change with no webhook. */
  sendsWebhooks = true;
  /** While set, it replaces the body of each reply to a purchase that went through. */
  reword: ((usual: object) => unknown) | undefined;

  readonly #around: Surroundings;
  readonly #notify: ((order: BookOrder) => Promise<number>) | undefined;

  constructor(around: Surroundings, notify?: (order: BookOrder) => Promise<number>) {
    this.#around = around;
    this.#notify = notify;
  }

  find(reference: string): BookOrder | undefined {
    return this.bought.find((order) => order.reference === reference);
  }

  buy(purchase: Purchase, costPesewas: number): BookOrder {
    const order: BookOrder = { ...purchase, costPesewas, status: "pending", boughtAt: this.#around.now() };
    this.balancePesewas -= costPesewas;
    this.bought.push(order);
    return order;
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
    return this.sendsWebhooks && this.#notify ? this.#notify(order) : 0;
  }

  readonly tick = async (): Promise<void> => {
    if (this.holdsDeliveries) return;
    const latest = this.#around.now() - DELIVERY_MS;
    const due = this.bought.filter(({ status, boughtAt }) => status === "pending" && boughtAt <= latest);
    await Promise.all(due.map((order) => this.setStatus(order, "completed")));
  };
}
