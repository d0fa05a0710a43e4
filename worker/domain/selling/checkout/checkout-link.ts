import { logError, newReference, type Shop } from "#domain/kernel";
import type { User } from "#domain/people/accounts";
import { withCardFee } from "#values/card-fee";
import { ok, type Result, refuse } from "#values/result";
import type { PaymentGateway } from "./gateway";
import type { Payment } from "./payment";

export type Goods = Pick<Payment, "purpose" | "description" | "line" | "pricePesewas">;
type CheckoutLink = Pick<Payment, "reference" | "authorizationUrl" | "accessCode">;

/** Enough for one lost reply and one refused e-mail address. */
const maxStarts = 3;
/** Longer than an order's, since it alone opens the payment's return page. */
const referenceLength = 14;

/** The gateway returns a reference's link only once, so each try uses a new reference. */
export async function createCheckoutLink(
  shop: Shop,
  gateway: PaymentGateway,
  user: User,
  goods: Goods,
): Promise<Result<CheckoutLink>> {
  let { email } = user;
  for (let tries = 1; ; tries++) {
    const reference = newReference(shop.random, referenceLength);
    const started = await gateway.start({
      reference,
      email,
      amountPesewas: withCardFee(goods.pricePesewas),
      returnUrl: `${shop.url}/payments/${reference}`,
      description: goods.description,
    });
    if (started.outcome === "started") {
      return ok({ reference, authorizationUrl: started.authorizationUrl, accessCode: started.accessCode });
    }
    if (tries === maxStarts) {
      logError("A checkout could not be started", started.reply, { outcome: started.outcome });
      return refuse(
        "card_unavailable",
        "Paystack is not available just now. Nothing was charged. Please try again.",
      );
    }
    // Retry with a placeholder. It only gets a receipt, and the domain is reserved, so no stranger does.
    if (started.outcome === "refused") email = `payer-${user.id}@example.com`;
  }
}
