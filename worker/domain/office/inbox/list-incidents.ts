import { and, eq, type SQL, sql } from "drizzle-orm";
import { type Read, read } from "#domain/kernel/database/transaction";
import { causes } from "#domain/kernel/incidents/incident";
import { incidents } from "#domain/kernel/incidents/tables";
import { nameOfJob } from "#domain/kernel/outbox/job";
import { jobs } from "#domain/kernel/outbox/tables";
import type { Database, Shop } from "#domain/kernel/shop";
import { adminsOnly, handlesOrders, isAdmin } from "#domain/people/accounts/permissions";
import type { User } from "#domain/people/accounts/user";
import { orders } from "#domain/selling/orders/tables";
import { ok, type Result } from "#values/result";
import { handling, isJobTrouble, type Remedy, type Trouble, troublesFor } from "./remedies";

export interface AttentionItem {
  /** What a remedy is applied to. */
  subject: string;
  /** The bundle of an order, or the kind and subject of a job. */
  about: string | null;
  /** The attempt that holds the order, to which a finding is bound. */
  attempt: string | null;
  detail: string;
  since: number;
}

export interface AttentionGroup {
  trouble: Trouble;
  heading: string;
  subject: (typeof handling)[Trouble]["subject"];
  remedies: readonly Remedy[];
  inBulk: boolean;
  /** The oldest first. */
  items: AttentionItem[];
  hasMore: boolean;
}

/** Also the most that one remedy touches, so that it stays within one request's calls. */
export const maxItemsInGroup = 100;

const headings: Record<Trouble, string> = {
  ...causes,
  job_dead: "Messages and other work that failed",
  job_failing: "Failing, and still being tried",
};

/** All that the shop cannot settle by itself, by cause, the most urgent first. */
export async function listAttention({ db }: Shop, admin: User): Promise<Result<AttentionGroup[]>> {
  if (!handlesOrders(admin)) return adminsOnly;
  const troubles = troublesFor(admin);
  const found = await read(
    db,
    Object.fromEntries(troubles.map((trouble) => [trouble, itemsOf(db, trouble)])),
  );
  return ok(
    troubles.flatMap((trouble) => {
      // A detail quotes the supplier, who may name a cost or a balance.
      const rows = (found[trouble] ?? []).map((row) => (isAdmin(admin) ? row : { ...row, detail: "" }));
      const [items, hasMore] = [rows.slice(0, maxItemsInGroup), rows.length > maxItemsInGroup];
      return rows.length > 0
        ? { trouble, heading: headings[trouble], ...handling[trouble], items, hasMore }
        : [];
    }),
  );
}

export function itemsOf(db: Database, trouble: Trouble, where?: SQL): Read<AttentionItem[]> {
  if (isJobTrouble(trouble)) {
    return db
      .select({
        subject: sql<string>`cast(${jobs.id} as text)`,
        about: sql`${jobs.kind} || ' ' || ${jobs.subject}`.mapWith((job: string) =>
          job.replace(/^\w+/, nameOfJob),
        ),
        attempt: sql<null>`null`,
        detail: jobs.problem,
        since: jobs.createdAt,
      })
      .from(jobs)
      .where(and(hasProblem, eq(jobs.status, trouble === "job_dead" ? "dead" : "waiting"), where))
      .orderBy(jobs.id)
      .limit(maxItemsInGroup + 1);
  }
  return db
    .select({
      subject: incidents.subject,
      about: bundle,
      attempt: sql<string | null>`iif(${orders.holderKind} = 'supplier', ${orders.holderId}, null)`,
      // A detail begins with its bundle, for the chat, and here that is shown beside it.
      detail: sql<string>`replace(${incidents.detail}, coalesce(${bundle} || '. ', ''), '')`,
      since: incidents.createdAt,
    })
    .from(incidents)
    .leftJoin(orders, eq(orders.reference, incidents.subject))
    .where(and(eq(incidents.kind, trouble), where))
    .orderBy(incidents.createdAt)
    .limit(maxItemsInGroup + 1);
}

/** Written out, because SQLite uses a partial index only for a condition that it can read. */
const hasProblem = sql`${jobs.problem} != ''`;

/** As `describeOrder` words it. */
const bundle = sql<string | null>`iif(${orders.offer} = ${orders.network}, '', ${orders.network} || ' ')
  || ${orders.offer} || ' for ' || ${orders.receiver}`;
