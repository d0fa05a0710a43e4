import { moveToWallet, releaseDue, reverseCommission } from "#domain/money/earnings";
import { approvePayout, lookUpPayee, requestPayout } from "#domain/money/payouts";
import type { GuestPurchase } from "#domain/selling/guests";
import { refundOrder } from "#domain/selling/orders";
import { saveStore } from "#domain/selling/stores";
import { assert } from "#values/assert";
import { toCedis } from "#values/money";
import { type DataNetwork, dataNetworks } from "#values/networks";
import { DEMO_PASSWORD, DEMO_STORE } from "./accounts";
import { buyAsGuest, correctNumber, type GuestSale, runJobs, takeRefund } from "./guests";
import { DEMO_PRICES } from "./prices";
import { done, move, type Stage, unrefused } from "./trade";

type Sale = [page: "store" | "buy", network: DataNetwork, offer: string, receiver: string];

/**
 * What guests bought, by how many days ago. The store's sales earn enough for the withdrawals below, and leave
 * more than the smallest payout for the tour.
 */
const SALES: Record<number, Sale> = {
  20: ["store", "MTN", "10GB", "0240000051"],
  19: ["store", "MTN", "20GB", "0240000052"],
  18: ["buy", "MTN", "1GB", "0240000061"],
  17: ["store", "Telecel", "20GB", "0200000053"],
  15: ["store", "MTN", "5GB", "0240000054"],
  14: ["store", "MTN", "2GB", "0240000055"],
  11: ["store", "MTN", "20GB", "0240000052"],
  10: ["store", "MTN", "10GB", "0240000051"],
  8: ["buy", "AirtelTigo", "2GB", "0270000062"],
  7: ["store", "AirtelTigo", "10GB", "0270000056"],
  5: ["store", "MTN", "5GB", "0240000045"],
  3: ["store", "MTN", "20GB", "0240000052"],
  1: ["store", "MTN", "3GB", "0240000058"],
};

/**
 * A fifth over her own, rounded up to ten pesewas. They are set one by one, since a margin would outlast a
 * `PUT /store` that gives only prices, whose other bundles should then sell at the Customer price.
 */
const PRICES = dataNetworks.flatMap((network) =>
  DEMO_PRICES[network].map(([offer, , , own]) => ({
    network,
    offer,
    price: toCedis(Math.ceil((own * 12) / 100) * 10),
  })),
);

const WRONG_NUMBER = { status: "rejected", reason: "The number is not on this network." } as const;

/** The demo Agent's store, and the guests who buy there and on the shop's own page. */
export class PastStore {
  readonly #sales = new Map<number, GuestSale>();

  constructor(private readonly stage: Stage) {}

  async open(): Promise<void> {
    const { suppliers, agent } = this.stage;
    const { name, slug } = DEMO_STORE;
    const notice = "Save this link, and buy at any hour. WhatsApp me if a bundle is late.";
    const store = { name, slug, notice, whatsapp: agent.phone, prices: PRICES };
    unrefused(await saveStore(suppliers.shop, agent, store));
  }

  /** Plays a past day. Gives the references of the orders that it leaves to be delivered. */
  async playDay(daysAgo: number): Promise<string[]> {
    const { stage } = this;
    if (daysAgo === 13) await this.#payOut(30);
    if (daysAgo === 12) await this.#refundDelivered(14);
    if (daysAgo === 6) await this.#moveToWallet(15);
    if (daysAgo === 1) await this.#askForPayout(25);

    const planned = SALES[daysAgo];
    if (!planned) return [];
    const sale = await buyAsGuest(stage, purchaseOf(planned));
    this.#sales.set(daysAgo, sale);
    if (![15, 5, 1].includes(daysAgo)) return [sale.orderReference];
    // One guest takes the refund, one corrects the number, and the last has yet to choose.
    await move(stage, [sale.orderReference], WRONG_NUMBER);
    if (daysAgo === 15) await takeRefund(stage, sale);
    return daysAgo === 5 ? [await correctNumber(stage, sale, "0240000054")] : [];
  }

  /** Gives the order's reference. */
  async sell(network: DataNetwork, offer: string, receiver: string): Promise<string> {
    return (await buyAsGuest(this.stage, purchaseOf(["store", network, offer, receiver]))).orderReference;
  }

  /** Its hold is over, so its commission is taken back from her earnings. */
  async #refundDelivered(soldDaysAgo: number): Promise<void> {
    const { stage } = this;
    const { shop, admin, agent } = stage;
    const sale = this.#sales.get(soldDaysAgo);
    assert(sale, "a guest bought on that day");
    await releaseDue(shop, agent.id);
    done(stage, await refundOrder(shop, admin, sale.orderReference, { reason: "The data never arrived." }));
    await runJobs(stage, reverseCommission);
    await takeRefund(stage, sale);
  }

  async #moveToWallet(amount: number): Promise<void> {
    done(this.stage, await moveToWallet(this.stage.shop, this.stage.agent, { amount }));
  }

  /** By hand, since the shop goes on asking Paystack about a transfer for a week. */
  async #payOut(amount: number): Promise<void> {
    const { shop, admin } = this.stage;
    done(this.stage, await approvePayout(shop, admin, await this.#askForPayout(amount), { byHand: true }));
  }

  async #askForPayout(amount: number): Promise<string> {
    const { stage } = this;
    const { suppliers, agent } = stage;
    const request = { amount, phone: agent.phone, password: DEMO_PASSWORD };
    suppliers.sandbox.paystack.accountNames.set(agent.phone, "DEMO AGENT");
    const { reference } = done(stage, await requestPayout(suppliers.withWallets, agent, request));
    await runJobs(stage, lookUpPayee);
    return reference;
  }
}

/** Everyone pays from the MTN number that ends as the receiver's does, since Telecel asks for a voucher. */
function purchaseOf([page, network, offer, receiver]: Sale): GuestPurchase {
  const store = page === "store" ? DEMO_STORE.slug : null;
  return { network, offer, receiver, store, payerPhone: `024${receiver.slice(3)}` };
}
