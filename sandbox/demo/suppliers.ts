import { and, eq, inArray } from "drizzle-orm";
import { checkBalance, pickUpWaiting } from "#domain/fulfilment/delivery";
import { LocalLanes } from "#domain/fulfilment/pace";
import { connectedSuppliers, refreshPackageList } from "#domain/fulfilment/suppliers";
import { among, type Shop } from "#domain/kernel";
import { receiveMomoWebhook } from "#domain/money/top-ups";
import { localWallets } from "#domain/money/wallet";
import type { User } from "#domain/people/accounts";
import { jobHandlers } from "#domain/registry";
import { orders } from "#domain/selling/orders";
import { packageLists } from "#tables/fulfilment/suppliers";
import { jobs } from "#tables/kernel/outbox";
import { settings } from "#tables/kernel/settings";
import { connectServices } from "../../server/services";
import { createSandbox, type Sandbox } from "../sandbox";
import { SUPPLIER_BALANCE_PESEWAS } from "../services/order-book";
import { withSandbox } from "../settings";
import type { Clock } from "./clock";

const ON_ROUTES = ["datamart", "hubnet"] as const;

/** The suppliers of the demo's past: stand-ins in this process, which the shop reaches through its real adapters. */
export class PastSuppliers {
  /** The shop, connected to them and to the other stand-ins, such as Paystack's. */
  readonly shop: Shop;
  readonly sandbox: Sandbox;
  readonly #lanes = new LocalLanes(jobHandlers);

  constructor(
    shop: Shop,
    private readonly clock: Clock,
    dataKey: string,
  ) {
    const { url, now } = shop;
    this.sandbox = createSandbox({
      url,
      shopUrl: url,
      now,
      fetchShop: (request) => this.#hearPhone(request),
    });
    // Its instant "completed" would show every delivery as taking no time.
    this.sandbox.datamart.completesAtOnce = false;
    const values = { ...withSandbox(url), DATA_KEY: dataKey };
    this.shop = { ...shop, services: connectServices(values, this.sandbox.fetch, now) };
  }

  /** The shop whose wallets have the services too, so that a command adds the jobs that need one. */
  get withWallets(): Shop {
    return { ...this.shop, wallets: localWallets(() => this.shop) };
  }

  /** Sends the waiting orders, and looks them up after `afterMs`. Gives those of `references` that are left to the admin. */
  async deliver(references: string[], afterMs: number): Promise<string[]> {
    const { db } = this.shop;
    await db.delete(jobs);
    await this.#runLanes();
    this.clock.now += afterMs;
    await this.sandbox.tick();
    await this.#runLanes();
    const left = await db
      .select({ reference: orders.reference })
      .from(orders)
      .where(and(among(orders.reference, references), eq(orders.status, "pending")));
    return left.map(({ reference }) => reference);
  }

  /** Has every supplier refuse the waiting orders, which leaves them for an admin. */
  async refuseWaiting(): Promise<void> {
    for (const name of ON_ROUTES) this.sandbox[name].faults.set("refuse");
    await this.shop.db.delete(jobs);
    await this.#runLanes();
  }

  /** Brings each balance back to what a new stand-in has, so that the running sandbox carries on from there. */
  fund(): void {
    for (const name of ON_ROUTES) this.sandbox[name].balancePesewas = SUPPLIER_BALANCE_PESEWAS;
  }

  /** The shop may start with a real supplier. With no account to match, its first sweep replaces or drops these. */
  async readPackageLists(admin: User, readAt: number): Promise<void> {
    for (const name of connectedSuppliers(this.shop)) await refreshPackageList(this.shop, admin, name);
    await this.shop.db.update(packageLists).set({ account: "", readAt, triedAt: readAt });
  }

  async readBalances(admin: User): Promise<void> {
    await Promise.all(ON_ROUTES.map((name) => checkBalance(this.shop, admin, name)));
  }

  /** The shop may start with a real supplier, whose card must not show a stand-in's balance. */
  async forgetBalances(): Promise<void> {
    const names = ON_ROUTES.map((name) => `${name}_balance`);
    await this.shop.db.delete(settings).where(inArray(settings.name, names));
  }

  /** Only the owner's phone is heard. The shop asks the other stand-ins when the story says so. */
  async #hearPhone(request: Request): Promise<Response> {
    const { url, headers } = request;
    if (url.endsWith("/momo-sms"))
      await receiveMomoWebhook(this.shop, {
        url,
        headers,
        body: new Uint8Array(await request.arrayBuffer()),
      });
    return new Response();
  }

  /** In the order of the route, so that what the first refuses reaches its backup. */
  async #runLanes(): Promise<void> {
    for (const name of ON_ROUTES) {
      await pickUpWaiting(this.shop);
      await this.#lanes.run(this.shop, name);
    }
  }
}
