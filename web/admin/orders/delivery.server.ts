import { z } from "zod";
import {
  lookUpNow,
  resolveUnknown,
  retryOrders,
  supplierLabel,
  takeByHand,
} from "#domain/fulfilment/delivery";
import type { Shop } from "#domain/kernel";
import type { User } from "#domain/people/accounts";
import type { ShownMove } from "#domain/selling/orders";
import { mapOk, ok, type Result } from "#values/result";

const order = { order: z.string() };

export const deliverySchema = z.discriminatedUnion("intent", [
  z.object({ intent: z.literal("send"), supplier: z.string().min(1), ...order }),
  z.object({ intent: z.enum(["by_hand", "look_up"]), ...order }),
  z.object({ intent: z.enum(["delivered", "not_bought"]), attempt: z.string(), ...order }),
]);

/** Runs a form of the delivery card, and returns the words that finish "Order … ". */
export async function runDeliveryAction(
  shop: Shop,
  admin: User,
  input: z.output<typeof deliverySchema>,
): Promise<Result<string>> {
  const reference = input.order;
  switch (input.intent) {
    case "send": {
      const queued = await retryOrders(shop, admin, [reference], input.supplier);
      return forOne(queued, `is queued for ${supplierLabel(shop, input.supplier)}`);
    }
    case "by_hand":
      return forOne(await takeByHand(shop, admin, [reference]), "is yours to deliver");
    case "look_up":
      return forOne(await lookUpNow(shop, admin, [reference]), "is being looked up");
    default: {
      const resolved = await resolveUnknown(shop, admin, reference, input.intent, input.attempt);
      return mapOk(resolved, () => (input.intent === "delivered" ? "completed" : "is marked as not bought"));
    }
  }
}

function forOne(outcome: Result<ShownMove>, done: string): Result<string> {
  return outcome.ok ? (outcome.value.skipped[0]?.refusal ?? ok(done)) : outcome;
}
