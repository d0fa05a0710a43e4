import type { Shop } from "#domain/kernel";
import type { Caller, User } from "#domain/people/accounts";
import { checkOutOrder, findPurchase, promptForOrder, takesCards } from "#domain/selling/checkout";
import { type BuyerOrder, type OrderLine, placeOrders } from "#domain/selling/orders";
import { bundleName } from "#values/networks";
import { formatPhone } from "#values/phone";
import type { Refusal } from "#values/result";
import type { Refused } from "../forms/form.server";
import { redirectWithFlash } from "../http/flash.server";
import type { Post } from "../http/route.server";
import { afterCheckout } from "../payments/after-checkout.server";
import { type PromptInput, startPrompt } from "../payments/start-prompt.server";

/** What a buy dialog's idempotency key has already been used for. */
export interface EarlierPurchase {
  order: BuyerOrder | null;
  checkout: { reference: string; description: string; isOpen: boolean } | null;
}

type PayInput = PromptInput & {
  step: string;
  total: string;
  fee?: string | undefined;
  idempotencyKey: string;
  scripts?: string | undefined;
};

export async function findEarlierPurchase(
  shop: Shop,
  buyer: User,
  key: string | null,
): Promise<EarlierPurchase> {
  const found = key === null ? null : await findPurchase(shop, buyer, key);
  if (!found?.checkout) return { order: found?.orders[0] ?? null, checkout: null };
  const { reference, description, status } = found.checkout;
  return { order: null, checkout: { reference, description, isOpen: status === "open" } };
}

/** Pays for one bundle, from the wallet, through a checkout or by a prompt, and redirects the buyer. */
export async function payForLine(
  post: Post<PayInput> & Caller,
  line: OrderLine,
): Promise<Response | Refused> {
  const { request, shop, user: buyer } = post;
  const { step, total: expectedTotal, fee: expectedFee, idempotencyKey } = post.input;
  const terms = { expectedTotal, idempotencyKey };
  const refuse = async (refusal: Refusal): Promise<Response | Refused> =>
    (refusal.code === "key_reused" &&
      redirectToEarlier(request, await findEarlierPurchase(shop, buyer, idempotencyKey))) ||
    post.refuse(refusal);

  if (step === "checkout") {
    const started = await checkOutOrder(shop, buyer, { line, ...terms, expectedFee });
    return started.ok ? afterCheckout(post, started) : refuse(started);
  }
  if (step.startsWith("prompt")) {
    const prompted = await startPrompt(post, (payer) =>
      promptForOrder(shop, buyer, { line, ...terms, expectedFee, ...payer }),
    );
    return prompted.ok ? prompted.value : refuse(prompted);
  }
  const placed = await placeOrders(shop, buyer, { lines: [line], ...terms });
  if (placed.ok) return afterPlacing(request, placed.value.orders);
  if (placed.code !== "insufficient_balance") return refuse(placed);
  if (takesCards(shop))
    return refuse({ ...placed, message: "Insufficient balance. You can pay without your wallet." });
  return redirectWithFlash(request, "/home/topup", { tone: "warning", text: placed.message });
}

function redirectToEarlier(request: Request, { order, checkout }: EarlierPurchase): Response | null {
  const warn = (to: string, text: string) => redirectWithFlash(request, to, { tone: "warning", text });
  if (order) {
    const text = "Your first try went through, so nothing more was bought or charged. This is its order.";
    return warn(`/home/orders/${order.reference}`, text);
  }
  const text = "You had already started this payment, so no other was started.";
  return checkout && warn(`/home/payments/${checkout.reference}`, text);
}

function afterPlacing(request: Request, [order]: BuyerOrder[]): Response {
  // Someone who pastes orders one by one stays at the paste box for the next.
  if (order && new URL(request.url).searchParams.get("from") === "paste") {
    const bundle = `${bundleName(order)} for ${formatPhone(order.receiver)}`;
    return redirectWithFlash(request, "/home", `Order placed: ${bundle}.`);
  }
  const text = "Order placed successfully! Follow its delivery here.";
  return redirectWithFlash(request, "/home/my-transactions", text);
}
