import { and, desc, eq, gt, type SQL, sql } from "drizzle-orm";
import type { Database, Read } from "#domain/kernel";
import type { Figures } from "./figures";
import { customerTotals, isRegular } from "./tables";

export interface Customer extends Figures {
  receiver: string;
  name: string | null;
}

/** As many as a phone shows on one screen. */
const customersShown = 10;

/** The regulars come from their index. The others have none, so they are read only if a place is left for them. */
export function bestCustomersReads(
  db: Database,
  agentId: string,
): Record<"regulars" | "others", Read<Customer[]>> {
  const { receiver, name, count, takingsPesewas, profitPesewas } = customerTotals;
  const ranked = (agent: SQL | string, condition: SQL | undefined): Read<Customer[]> =>
    db
      .select({ receiver, name, count, takingsPesewas, profitPesewas })
      .from(customerTotals)
      .where(and(eq(customerTotals.agentId, agent), condition))
      .orderBy(desc(takingsPesewas))
      .limit(customersShown);
  const lastPlace = sql`select 1 from ${customerTotals} where agent_id = ${agentId} and ${isRegular}
    limit 1 offset ${customersShown - 1}`;
  return {
    regulars: ranked(agentId, isRegular),
    others: ranked(
      sql`iif(exists (${lastPlace}), null, ${agentId})`,
      and(sql`not (${isRegular})`, gt(count, 0)),
    ),
  };
}

/** Those who have spent the most, in both channels and at any time. */
export function toBestCustomers({ regulars, others }: Record<"regulars" | "others", Customer[]>): Customer[] {
  return [...regulars, ...others].slice(0, customersShown);
}
