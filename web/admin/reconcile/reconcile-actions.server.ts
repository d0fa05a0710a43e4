import { z } from "zod";
import {
  addPayoutByHand,
  bookLostTransfer,
  type Charged,
  type Comparison,
  compareWithPaystack,
  finishReconciling,
  leaveOut,
  markPayoutPaid,
  markRefundSettled,
} from "#domain/office/recovery";
import { lostOutcomes } from "#values/guest-refunds";
import { formatCedis } from "#values/money";
import { reconcilePath } from "#values/reconciliation";
import type { Result } from "#values/result";
import { plural } from "#values/text";
import type { Refused } from "../../forms/form.server";
import type { Flash } from "../../http/flash.server";
import type { AdminPost } from "../../http/route.server";
import { listAddress } from "../../ui/list-address";

const text = z.string();
const step = { reference: text, note: text, idempotencyKey: text };
const charge = { user: text, amount: text, idempotencyKey: text };
export const reconcileSchema = z.discriminatedUnion("intent", [
  z.object({ intent: z.literal("ask") }),
  z.object({ intent: z.literal("finish"), confirmed: text.optional(), withoutPaystack: text.optional() }),
  z.object({ intent: z.literal("book"), reference: text, ...charge }),
  z.object({ intent: z.literal("add"), phone: text, note: text, ...charge }),
  z.object({ intent: z.literal("leave"), kind: z.enum(["payout", "refund"]), ...step }),
  z.object({ intent: z.literal("paid"), ...step }),
  z.object({ intent: z.literal("settled"), outcome: z.enum(lostOutcomes), ...step }),
]);

export async function runReconcileAction(
  post: AdminPost<typeof reconcileSchema>,
): Promise<Response | Refused> {
  const { shop, admin, url, input, refuse, finish } = post;
  const report = (done: Result<unknown>, message: string): Response | Refused =>
    done.ok ? finish(listAddress(url), message) : refuse(done);
  const reportBooking = (done: Result<Charged>): Response | Refused =>
    done.ok
      ? report(
          done,
          `${formatCedis(done.value.amountPesewas)} is booked as paid out of ${done.value.agent.username}'s earnings.`,
        )
      : refuse(done);
  switch (input.intent) {
    case "ask": {
      const compared = await compareWithPaystack(shop, admin);
      return compared.ok ? finish(reconcilePath, reportOf(compared.value)) : refuse(compared);
    }
    case "finish": {
      const done = await finishReconciling(shop, admin, {
        isConfirmed: input.confirmed !== undefined,
        withoutPaystack: input.withoutPaystack !== undefined,
      });
      if (done.ok)
        return finish(reconcilePath, "Payouts, moves of earnings and refunds are no longer stopped.");
      // It has asked Paystack again, so the page is loaded afresh to show what that found.
      return done.field ? refuse(done) : finish(reconcilePath, { tone: "warning", text: done.message });
    }
    case "book":
      return reportBooking(await bookLostTransfer(shop, admin, input));
    case "add":
      return reportBooking(await addPayoutByHand(shop, admin, input));
    case "leave":
      return report(await leaveOut(shop, admin, input), "It is left out of the books, and in the audit log.");
    case "paid":
      return report(await markPayoutPaid(shop, admin, input), "The payout is recorded as paid by hand.");
    case "settled":
      return report(await markRefundSettled(shop, admin, input), "That guest is no longer owed a refund.");
  }
}

function reportOf({ unsettled, unchecked, problem }: Comparison): Flash {
  if (problem !== "") return { tone: "warning", text: "Paystack's answer is not complete." };
  if (unchecked > 0) return { tone: "info", text: `Ask again: ${plural(unchecked, "record")} to go.` };
  return unsettled > 0
    ? {
        tone: "warning",
        text: `Paystack has answered, with ${plural(unsettled, "difference")} for you to settle.`,
      }
    : { tone: "success", text: "Paystack has answered, and no difference is left." };
}
