import { sql } from "drizzle-orm";
import type { Write } from "#domain/kernel/database/transaction";
import { jobs } from "#domain/kernel/outbox/tables";
import type { Shop } from "#domain/kernel/shop";
import { redraw } from "#domain/office/inbox/alerts/touch";

/**
 * Closes the open problems of orders that are being refunded, and tells their buyers and the admins' alerts.
 * These follow the orders' own update, from which each note takes the reason. The tables of problems are
 * named and not imported, because problems depend on orders.
 */
export function settleProblems(shop: Shop, actorId: string | null, references: readonly string[]): Write[] {
  if (references.length === 0) return [];
  const now = shop.now();
  // The plus keeps SQLite on the index of references, and off that of every open problem.
  const isOpen = sql`+problems.status = 'open'
    and problems.order_reference in (select value from json_each(${JSON.stringify(references)}))`;
  const nextNumber = sql`(select max(number) + 1 from problem_notes where order_reference = problems.order_reference)`;
  const chatWrites = [
    ...redraw(shop, sql`is_settled = 0 and subject in (select id from problems where ${isOpen})`, actorId),
    sql`insert into ${jobs} (lane, kind, subject, run_at, created_at)
      select 'telegram', 'chat_problem', order_reference || '/' || ${nextNumber}, ${now}, ${now}
      from problems where ${isOpen}`,
  ];
  return [
    ...(shop.services.telegram ? chatWrites : []),
    sql`insert into problem_notes (order_reference, number, kind, text, author_id, created_at)
      select reference, ${nextNumber}, 'refunded', reason, coalesce(${actorId}, problems.user_id), ${now}
      from problems join orders on reference = order_reference where ${isOpen}`,
    sql`update problems set status = 'refunded', is_answered = 1 where ${isOpen}`,
  ];
}
