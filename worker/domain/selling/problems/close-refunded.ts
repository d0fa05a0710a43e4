import { sql } from "drizzle-orm";
import { among, eventWrites, type Shop, type Write } from "#domain/kernel";
import { type OrdersChange, orders } from "#domain/selling/orders";
import { problemsRefunded } from "./events";
import { problemNotes, problems } from "./tables";

/** Closes the open problems of orders that were just refunded. Each note takes its text from the order's reason. */
export function refundedProblemWrites(shop: Shop, { actorId, steps }: OrdersChange): Write[] {
  const references = steps.flatMap(({ order, change }) => (change.isRefunded ? order.reference : []));
  if (references.length === 0) return [];
  // The plus keeps SQLite on the index of references, and off that of every open problem.
  const isOpen = sql`+${problems.status} = 'open' and ${among(problems.orderReference, references)}`;
  const notes = sql`select id as problem_id, order_reference,
      (select max(number) + 1 from ${problemNotes} where order_reference = ${problems.orderReference}) as number
    from ${problems} where ${isOpen}`;
  return [
    ...eventWrites(shop, problemsRefunded, { actorId, notes }),
    sql`insert into ${problemNotes} (order_reference, number, kind, text, author_id, created_at)
      select reference, number, 'refunded', reason, coalesce(${actorId}, user_id), ${shop.now()}
      from (${notes}) join ${orders} on reference = order_reference`,
    sql`update ${problems} set status = 'refunded', is_answered = 1 where ${isOpen}`,
  ];
}
