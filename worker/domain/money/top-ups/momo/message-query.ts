import { isNotNull, type SQL, sql } from "drizzle-orm";
import type { PageRequest } from "#values/page";
import { paymentKeyOf } from "../payment-key";
import { momoMessages } from "./tables";

/** The messages that wait for review, or with `all` every one, or with `search` those of one transaction id. */
export type MessageQuery = PageRequest & { all: boolean; search?: string };

export function matchesQuery({ all, search }: MessageQuery): SQL | undefined {
  if (search) return ofTransaction(search);
  return all ? undefined : isNotNull(momoMessages.reason);
}

export function ofTransaction(typedId: string): SQL {
  return sql`${momoMessages.paymentKey} = ${paymentKeyOf(typedId)}`;
}

/** The only messages that staff are told of. */
export const isIncomingPayment = sql`+${momoMessages.kind} = 'received' and +${momoMessages.account} is not null`;
