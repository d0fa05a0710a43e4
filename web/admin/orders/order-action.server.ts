import { z } from "zod";
import type { Shop } from "#domain/kernel";
import type { User } from "#domain/people/accounts";
import { moveOrder, refundOrder } from "#domain/selling/orders";
import { mapOk, ok, type Result } from "#values/result";
import { ANSWERED, answerProblem, answerSchema } from "../../problems/answer.server";
import { deliverySchema, runDeliveryAction } from "./delivery.server";
import { MOVE_STATUSES, MOVES, wordMoveRefusal } from "./order-moves";

const shared = { reason: z.string().optional(), idempotencyKey: z.string() };

export const orderActionSchema = z.union([
  z.object({ intent: z.literal("refund"), ...shared }),
  z.object({ move: z.enum(MOVE_STATUSES), force: z.literal("on").optional(), ...shared }),
  deliverySchema,
  answerSchema,
]);

type Done = { reference: string; message: string };

/** Runs a form of one order's page. */
export async function runOrderAction(
  shop: Shop,
  admin: User,
  name: string,
  input: z.output<typeof orderActionSchema>,
): Promise<Result<Done>> {
  if ("answer" in input) {
    const answered = await answerProblem(shop, admin, name, input);
    return mapOk(answered, (problem) => ({
      reference: problem.orderReference,
      message: ANSWERED[input.answer],
    }));
  }
  if ("move" in input) {
    const moved = await moveOrder(shop, admin, name, { ...input, status: input.move, force: !!input.force });
    return moved.ok ? ok(report(moved.value.reference, MOVES[input.move].done)) : wordMoveRefusal(moved);
  }
  if ("order" in input)
    return mapOk(await runDeliveryAction(shop, admin, input), (done) => report(input.order, done));
  return mapOk(await refundOrder(shop, admin, name, input), ({ reference }) => report(reference, "refunded"));
}

function report(reference: string, done: string): Done {
  return { reference, message: `Order ${reference} ${done}.` };
}
