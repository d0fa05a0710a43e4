import { getEarnings } from "#domain/money/earnings";
import { approvePayout, findPayout, requestPayout } from "#domain/money/payouts";
import { giveEarnings } from "./open-earnings";
import { openShopWithServices } from "./open-services";
import type { openShop } from "./open-shop";
import { password } from "./password";
import { succeeded } from "./results";

type Opened = Awaited<ReturnType<typeof openShop>>;
type WithServices = Awaited<ReturnType<typeof openShopWithServices>>;

export const payeePhone = "0244000123";

/** Adds an agent with GH₵ 100 of available earnings, and a second admin. */
export async function withPayouts<T extends Opened>(opened: T) {
  const { shop, person } = opened;
  const [agent, otherAdmin] = [await person("Agent"), await person("Admin")];
  const sale = await giveEarnings(opened, agent, 100);
  const ask = (fields: Partial<Parameters<typeof requestPayout>[2]> = {}) =>
    requestPayout(shop, agent, { amount: 30, phone: payeePhone, password, ...fields });
  return {
    ...opened,
    agent,
    otherAdmin,
    /** The order whose commission the earnings are. */
    sale,
    ask,
    /** The reference of a new payout of GH₵ 30. */
    asked: async () => succeeded(await ask()).reference,
    payoutOf: async (reference: string) => succeeded(await findPayout(shop, reference)),
    /** In pesewas. */
    available: async () => (await getEarnings(shop, agent)).availablePesewas,
  };
}

/** As `withPayouts`, with Paystack's stand-in. */
export async function withTransfers<T extends WithServices>(opened: T) {
  const t = await withPayouts(opened);
  const { paystack } = opened.sandbox;
  return {
    ...t,
    paystack,
    /** Asks for a payout, approves it and runs the job that sends it. Returns its reference. */
    async sent(): Promise<string> {
      const reference = await t.asked();
      succeeded(await approvePayout(t.shop, t.admin, reference));
      await opened.runJobs();
      return reference;
    },
    /** Ends the last transfer at Paystack, and runs what its webhook brings. */
    async end(status: "success" | "failed" | "reversed", how?: { quietly: boolean }): Promise<void> {
      await paystack.endTransfer(paystack.lastTransfer().reference, status, how);
      await opened.runJobs();
    },
    /** Aims a fault at the next call that makes a transfer. */
    failNextSend(fault: "drop" | "down" | "garble"): void {
      paystack.faults.spares = (call) => !call.path.endsWith("/transfer");
      paystack.faults.set(fault, 1);
    },
    /** The reference of each call that tried to make a transfer. */
    sends: (): string[] =>
      opened.calls
        .filter(({ url }) => url.endsWith("/transfer"))
        .map(({ body }) => JSON.parse(body).reference),
  };
}

export async function openTransfers() {
  return withTransfers(await openShopWithServices());
}
