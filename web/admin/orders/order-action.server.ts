import { z } from "zod";
import { giveBack, lookUpNow, recordFinding, retryOrders, takeByHand } from "#domain/fulfilment/delivery";
import { supplierLabel } from "#domain/fulfilment/suppliers";
import { moveOrder, refundOrder, type ShownMove } from "#domain/selling/orders";
import { closeProblem, refundProblem, replyToProblem } from "#domain/selling/problems";
import { mapOk, ok, type Result } from "#values/result";
import type { AdminPost } from "../../http/route.server";
import { describeMoved, MOVE_STATUSES, wordMoveRefusal } from "./order-moves";

const text = z.string();
const force = z.literal("on").optional();
const shared = { reason: text.optional(), idempotencyKey: text };

const deliverySchema = z.discriminatedUnion("intent", [
  z.object({ intent: z.literal("send"), supplier: text, order: text }),
  z.object({ intent: z.enum(["by_hand", "look_up"]), order: text }),
  z.object({ intent: z.enum(["delivered", "not_bought"]), attempt: text, order: text }),
]);

export const orderActionSchema = z.union([
  z.object({ intent: z.literal("refund"), ...shared }),
  z.object({ move: z.enum(MOVE_STATUSES), force, ...shared }),
  deliverySchema,
  z.object({ intent: z.literal("give_back"), taken: text, idempotencyKey: text }),
  z.object({
    answer: z.enum(["reply", "close", "refund"]),
    message: text.default(""),
    reason: text.default(""),
    force,
  }),
]);

const ANSWERED = {
  reply: "Reply sent.",
  close: "Problem closed.",
  refund: "Order refunded and problem closed.",
};

const BACK_ON_ROUTE = "is back on its route";

type Done = { reference: string; message: string };

/** Runs a form of one order's page. */
export async function runOrderAction(post: AdminPost<typeof orderActionSchema>): Promise<Result<Done>> {
  const { shop, admin, input } = post;
  const name = post.params.reference ?? "";
  if ("answer" in input) {
    const { answer, message, reason } = input;
    const answered =
      answer === "refund"
        ? await refundProblem(shop, admin, name, { reason, force: !!input.force })
        : await (answer === "reply" ? replyToProblem : closeProblem)(shop, admin, name, message);
    return mapOk(answered, ({ orderReference }) => ({
      reference: orderReference,
      message: ANSWERED[answer],
    }));
  }
  if ("move" in input) {
    const moved = await moveOrder(shop, admin, name, { ...input, status: input.move, force: !!input.force });
    return moved.ok
      ? ok(report(moved.value.reference, describeMoved(input.move, [moved.value])))
      : wordMoveRefusal(moved);
  }
  if ("taken" in input) {
    const freed = await giveBack(shop, admin, [input.taken], input.idempotencyKey);
    return mapOk(forOne(freed, BACK_ON_ROUTE), (done) => report(name, done));
  }
  if ("order" in input)
    return mapOk(await runDeliveryAction({ ...post, input }), (done) => report(input.order, done));
  return mapOk(await refundOrder(shop, admin, name, input), ({ reference }) => report(reference, "refunded"));
}

function report(reference: string, done: string): Done {
  return { reference, message: `Order ${reference} ${done}.` };
}

/** Runs a form of the delivery card, and returns the words that finish "Order … ". */
async function runDeliveryAction(post: AdminPost<typeof deliverySchema>): Promise<Result<string>> {
  const { shop, admin, input } = post;
  switch (input.intent) {
    case "send": {
      const { supplier } = input;
      const queued = await retryOrders(shop, admin, [input.order], supplier || undefined);
      return forOne(queued, supplier ? `is queued for ${supplierLabel(shop, supplier)}` : BACK_ON_ROUTE);
    }
    case "by_hand":
      return forOne(await takeByHand(shop, admin, [input.order]), "is yours to deliver");
    case "look_up":
      return forOne(await lookUpNow(shop, admin, [input.order]), "is being looked up");
    default: {
      const resolved = await recordFinding(shop, admin, input.attempt, input.intent);
      return mapOk(resolved, () => (input.intent === "delivered" ? "completed" : "is marked as not bought"));
    }
  }
}

function forOne(outcome: Result<ShownMove>, done: string): Result<string> {
  return outcome.ok ? (outcome.value.skipped[0]?.refusal ?? ok(done)) : outcome;
}
