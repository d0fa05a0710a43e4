// Staff never see a message's own text. It states the account's balance, with which a text can be forged,
// and a transaction id, with which a payment can be claimed. The owner's other texts are not theirs to read.
import { and, eq } from "drizzle-orm";
import { keyset, type Shop } from "#domain/kernel";
import { adminsOnly, type User, users, viewsPayments } from "#domain/people/accounts";
import { formatCedis } from "#values/money";
import type { Page } from "#values/page";
import { ok, type Result } from "#values/result";
import { topUps } from "../tables";
import { messageColumns, type StoredMessage } from "./message";
import { isIncomingPayment, type MessageQuery, matchesQuery } from "./message-query";
import { reviewReasons } from "./reasons";
import { type MessageStatus, statusOf } from "./receive";
import { momoMessages, momoOutcomes } from "./tables";

export interface MomoPayment extends Pick<StoredMessage, "id" | "createdAt" | "topUpReference"> {
  description: string;
  status: MessageStatus;
  why: string | null;
  /** Who was credited with it. */
  username: string | null;
}

/** The payments that came in and wait for review, or with `all` every one. */
export async function listMomoPayments(
  { db }: Shop,
  viewer: User,
  query: MessageQuery,
): Promise<Result<Page<MomoPayment>>> {
  if (!viewsPayments(viewer)) return adminsOnly;
  const page = keyset(momoMessages, query);
  if (!page.ok) return page;
  const rows = await db
    .select({ ...messageColumns, username: users.username })
    .from(momoMessages)
    .leftJoin(momoOutcomes, eq(momoOutcomes.messageId, momoMessages.id))
    .leftJoin(topUps, eq(topUps.reference, momoOutcomes.topUpReference))
    .leftJoin(users, eq(users.id, topUps.userId))
    .where(and(isIncomingPayment, matchesQuery(query), page.value.where))
    .orderBy(...page.value.orderBy)
    .limit(page.value.limit);
  const payments = rows.map((message): MomoPayment => {
    const { id, createdAt, topUpReference, username, reason } = message;
    const [description, status] = [describePayment(message), statusOf(message)];
    return {
      id,
      createdAt,
      topUpReference,
      username,
      description,
      status,
      why: reason && reviewReasons[reason],
    };
  });
  return ok(page.value.toPage(payments));
}

/** Built from the parts that are safe to show, since masking the rest would fail on a wording that is new to the shop. */
export function describePayment({
  amountPesewas,
  account,
  payerName,
  payerPhone,
  codes,
}: StoredMessage): string {
  const amount = amountPesewas === null ? "An unread amount" : formatCedis(amountPesewas);
  const payer = [payerName, payerPhone].filter(Boolean).join(", ");
  const code = codes.length > 0 ? `code ${codes.join(", ")}` : "no code";
  return `${amount}${account ? ` on ${account}` : ""}${payer && ` from ${payer}`}, with ${code}.`;
}
