import type { Shop } from "#domain/kernel";
import { adminsOnly, handlesOrders, type User } from "#domain/people/accounts";
import { moveOrder, orderNamed, refundOrder } from "#domain/selling/orders";
import { type Refusal, type Result, refuse } from "#values/result";
import { parseReason } from "#values/text";
import { noOpenProblem, type Problem, type ProblemDetails, parseNote, readProblemDetails } from "./problem";
import { writeNote } from "./write-note";

/** Bounded because a page reads all of an order's notes. A problem can still be closed after this many. */
const maxReplies = 30;

export async function replyToProblem(
  shop: Shop,
  admin: User,
  name: string,
  message: string,
): Promise<Result<Problem>> {
  if (!handlesOrders(admin)) return adminsOnly;
  const text = parseNote(message);
  if (!text.ok) return text;
  return writeNote(shop, admin, orderNamed(name), { kind: "replied", text: text.value }, (details) =>
    details.notes.filter(({ kind }) => kind === "replied").length >= maxReplies
      ? refuse("too_many_attempts", `An order takes at most ${maxReplies} replies.`)
      : refuseUnlessOpen(details),
  );
}

export async function closeProblem(
  shop: Shop,
  admin: User,
  name: string,
  message?: string,
): Promise<Result<Problem>> {
  if (!handlesOrders(admin)) return adminsOnly;
  const text = parseNote(message, { optional: true });
  if (!text.ok) return text;
  return writeNote(shop, admin, orderNamed(name), { kind: "closed", text: text.value }, refuseUnlessOpen);
}

/**
 * Refunds a completed order or rejects an open one, which closes its problem in the same transaction.
 * A problem that was reported after the refund is only closed.
 */
export async function refundProblem(
  shop: Shop,
  admin: User,
  name: string,
  { reason: typed, force }: { reason?: string | undefined; force?: boolean | undefined },
): Promise<Result<Problem>> {
  if (!handlesOrders(admin)) return adminsOnly;
  const parsed = parseReason(typed, { required: true });
  if (!parsed.ok) return parsed;
  const reason = parsed.value;
  const details = await readProblemDetails(shop, orderNamed(name));
  if (!details.ok) return details;
  const { order, row } = details.value;
  let returned: Result<unknown> = noOpenProblem;
  if (row?.status === "open" && !order.isRefunded) {
    returned =
      order.status === "completed"
        ? await refundOrder(shop, admin, name, { reason })
        : await moveOrder(shop, admin, name, { status: "rejected", reason, force });
  }
  return writeNote(shop, admin, orderNamed(name), { kind: "refunded", text: reason }, (after) => {
    // A refund that went through is always recorded, even if someone closed the problem meanwhile.
    if (returned.ok) return undefined;
    // A refusal may only mean that someone else refunded it first.
    return after.order.isRefunded ? refuseUnlessOpen(after) : returned;
  });
}

function refuseUnlessOpen({ row }: ProblemDetails): Refusal | undefined {
  return row?.status === "open" ? undefined : noOpenProblem;
}
