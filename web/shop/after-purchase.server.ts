import type { Shop } from "#domain/core/shop";
import { takesCards } from "#domain/payments/gateway";
import type { Refusal, Result } from "#values/result";
import { redirectWithFlash } from "../flash.server";
import type { Refused } from "../form.server";

/** Where a buy dialog goes once the wallet has answered. */
export function afterPurchase(
  shop: Shop,
  request: Request,
  placed: Result<unknown>,
  refuse: (refusal: Refusal) => Refused,
): Response | Refused {
  if (placed.ok) {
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
