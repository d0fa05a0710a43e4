import type { Shop } from "#domain/kernel/shop";
import { adminsOnly, handlesOrders } from "#domain/people/accounts/permissions";
import type { User } from "#domain/people/accounts/user";
import { moveOrder } from "#domain/selling/orders/move-orders";
import { orderNamed } from "#domain/selling/orders/order";
import { refundOrder } from "#domain/selling/orders/refund-order";
import { type Refusal, type Result, refuse } from "#values/result";
import { parseReason } from "#values/text";
import { noOpenProblem, type Problem, type ProblemFile, parseNote, readProblemFile } from "./problem";
import { writeNote } from "./write-note";

/** A page reads all of an order's notes. Closing is always allowed. */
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
  return writeNote(shop, admin, orderNamed(name), { kind: "replied", text: text.value }, (file) =>
    file.notes.filter(({ kind }) => kind === "replied").length >= maxReplies
      ? refuse("too_many_attempts", `An order takes at most ${maxReplies} replies.`)
      : unlessOpen(file),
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
  return writeNote(shop, admin, orderNamed(name), { kind: "closed", text: text.value }, unlessOpen);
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
  const file = await readProblemFile(shop, orderNamed(name));
  if (!file.ok) return file;
  const { order, row } = file.value;
  let returned: Result<unknown> = noOpenProblem;
  if (row?.status === "open" && !order.isRefunded) {
    returned =
      order.status === "completed"
        ? await refundOrder(shop, admin, name, { reason })
        : await moveOrder(shop, admin, name, { status: "rejected", reason, force });
  }
  return writeNote(shop, admin, orderNamed(name), { kind: "refunded", text: reason }, (after) => {
    // Money that went back is said to have, even if someone closed the problem meanwhile.
    if (returned.ok) return undefined;
    // A refusal may only mean that someone else refunded it first.
    return after.order.isRefunded ? unlessOpen(after) : returned;
  });
}

function unlessOpen({ row }: ProblemFile): Refusal | undefined {
  return row?.status === "open" ? undefined : noOpenProblem;
}
