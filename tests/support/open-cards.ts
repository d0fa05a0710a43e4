import { checkOutOrder, checkOutTopUp, getPaymentDetails, reversePayment } from "#domain/selling/checkout";
import { openBot } from "./open-bot";
import { oneGb } from "./open-shop";
import { succeeded } from "./results";

/** As `openBot`, with a buyer whose wallet is empty and who pays by card. No job runs until the test says so. */
export async function openCards() {
  const opened = await openBot();
  const { shop, admin, sql } = opened;
  const { paystack } = opened.sandbox;
  const buyer = await opened.person();
  const file = async (reference: string) => succeeded(await getPaymentDetails(shop, admin, reference));
  const checkOut = async () => succeeded(await checkOutOrder(shop, buyer, { line: oneGb })).reference;
  return {
    ...opened,
    buyer,
    paystack,
    file,
    /** Asks for GH₵ 5.15. */
    checkOut,
    /** GH₵ 206 is paid, and the wallet gets 200. */
    async paidTopUp(how: Parameters<typeof paystack.pay>[1] = {}): Promise<string> {
      const { reference } = succeeded(await checkOutTopUp(shop, buyer, { amount: 200 }));
      await paystack.pay(reference, how);
      return reference;
    },
    async paidOrder(): Promise<{ reference: string; order: string }> {
      const reference = await checkOut();
      await paystack.pay(reference);
      return { reference, order: (await file(reference)).payment.orderReference };
    },
    book: (reference: string, amount: number) => reversePayment(shop, admin, { reference, amount }),
    /** What each open alert says, by its cause, with plain spaces. */
    async alerts(): Promise<Record<string, string>> {
      const rows = await sql("select cause, detail from concerns where cause like 'payment%'");
      return Object.fromEntries(rows.map(({ cause, detail }) => [cause, detail.replaceAll("\u00a0", " ")]));
    },
  };
}
