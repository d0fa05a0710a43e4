import type { Shop } from "#domain/core/shop";
import type { BuyerOrder } from "#domain/orders/order";
import { takesCards } from "#domain/payments/gateway";
import { bundleName } from "#values/networks";
import { formatPhone } from "#values/phone";
import type { Refusal, Result } from "#values/result";
import { redirectWithFlash } from "../flash.server";
import type { Refused } from "../form.server";

/** Where a buy dialog goes once the wallet has answered. */
export function afterPurchase(
  shop: Shop,
  request: Request,
  placed: Result<{ orders: BuyerOrder[] }>,
  refuse: (refusal: Refusal) => Refused,
): Response | Refused {
  if (placed.ok) {
    const [order] = placed.value.orders;
    // Someone who pastes orders one by one stays at the paste box for the next.
    if (order && new URL(request.url).searchParams.get("from") === "paste") {
      const bundle = `${bundleName(order)} for ${formatPhone(order.receiver)}`;
      return redirectWithFlash(request, "/home", `Order placed: ${bundle}.`);
    }
    return redirectWithFlash(
      request,
      "/home/my-transactions",
      "Order placed successfully! Follow its delivery here.",
    );
  }
  if (placed.code !== "insufficient_balance") return refuse(placed);
  if (takesCards(shop))
    return refuse({ ...placed, message: "Insufficient balance. You can pay without your wallet." });
  return redirectWithFlash(request, "/home/topup", { tone: "warning", text: placed.message });
}
