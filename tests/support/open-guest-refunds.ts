import { getPaymentDetails, reversePayment, settleGuestRefund } from "#domain/selling/checkout";
import type { GuestPurchase } from "#domain/selling/guests";
import { moveOrder } from "#domain/selling/orders";
import type { GuestRefundAction } from "#values/guest-refunds";
import { guestAccountId } from "#values/guests";
import { openGuests } from "./open-guests";
import { succeeded } from "./results";

/** As `openGuests`, with the steps of a refund. `reference` is always a payment's. */
export async function openGuestRefunds() {
  const opened = await openGuests();
  const { shop, admin, paystack, calls, sql } = opened;
  const details = async (reference: string) => succeeded(await getPaymentDetails(shop, admin, reference));
  const reject = async (order: string, force = false) =>
    succeeded(await moveOrder(shop, admin, order, { status: "rejected", force }));
  return {
    ...opened,
    /** A single job that was asked for during its own run comes again a moment later, so this waits for that. */
    async runJobs(): Promise<void> {
      await opened.runJobs();
      opened.clock.now += 5000;
      await opened.runJobs();
    },
    details,
    reject,
    /** GH₵ 5.15 was paid, and 5.00 is on offer. */
    async rejectedOrder(purchase: Partial<GuestPurchase> = {}) {
      const bought = await opened.guestOrder(purchase);
      await reject(bought.order);
      return bought;
    },
    stateOf: async (reference: string) => (await details(reference)).guestRefund?.state,
    /** As the API tells it to the guest. */
    shown: async (token: string) => (await opened.api.get(`/guest/order/${token}`)).body.refund,
    /** To all guests, in pesewas. */
    owed: () => opened.balanceOf({ id: guestAccountId }),
    act: (reference: string, action: GuestRefundAction, note = "Sent from the shop's line") =>
      settleGuestRefund(shop, admin, reference, { action, note }),
    book: (reference: string, amount: number) => reversePayment(shop, admin, { reference, amount }),
    /** How many times Paystack was asked for a refund. */
    asks: () => calls.filter(({ method, url }) => method === "POST" && url.endsWith("/refund")).length,
    /** The next call that asks for a refund meets this fault. */
    failNextAsk(fault: "drop" | "down"): void {
      paystack.faults.spares = (call) => call.method !== "POST" || !call.path.endsWith("/refund");
      paystack.faults.set(fault, 1);
    },
    async chargeBack(reference: string): Promise<void> {
      await paystack.dispute(reference);
      await paystack.resolve(reference, "merchant-accepted");
    },
    causes: async () => (await sql("select cause from concerns order by id")).map(({ cause }) => cause),
  };
}
