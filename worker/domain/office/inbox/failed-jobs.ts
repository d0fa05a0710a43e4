import { and, eq, gt, or } from "drizzle-orm";
import { auditWrite } from "#domain/kernel/audit/record";
import { among } from "#domain/kernel/database/rows";
import { commit } from "#domain/kernel/database/transaction";
import { leaseMs } from "#domain/kernel/outbox/run-jobs";
import { jobs } from "#domain/kernel/outbox/tables";
import type { Shop } from "#domain/kernel/shop";
import type { User } from "#domain/people/accounts/user";
import { ok, type Refusal, type Result, refuse } from "#values/result";
import { plural } from "#values/text";
import { refreshAlerts } from "./alerts/redraw";

/** The kinds of job whose work nothing else would do. */
const undiscardable: Record<string, Refusal> = {
  follow_attempt: refuse(
    "may_still_deliver",
    'A "follow attempt" job cannot be discarded, since nothing else would ask the supplier about its order. Try it again.',
  ),
  refund_batch: refuse(
    "wrong_status",
    'A "refund batch" job cannot be discarded, since buyers are still owed its refunds. Try it again.',
  ),
};

export async function retryOrDiscardJobs(
  shop: Shop,
  admin: User,
  remedy: "run_again" | "discard",
  ids: readonly number[],
): Promise<Result<null>> {
  const { db } = shop;
  const chosen = among(jobs.id, ids);
  const found = await db.selectDistinct({ kind: jobs.kind }).from(jobs).where(chosen);
  const kinds = found.map(({ kind }) => kind);
  const [refusal] = remedy === "discard" ? kinds.flatMap((kind) => undiscardable[kind] ?? []) : [];
  if (refusal) return refusal;

  const isDead = eq(jobs.status, "dead");
  // A job that is due within a lease may be running now, and must not be taken twice.
  const isIdle = or(isDead, gt(jobs.runAt, shop.now() + leaseMs));
  const again = { status: "waiting", runAt: shop.now(), failures: 0, problem: "" } as const;
  const some = plural(ids.length, "failed job");
  const [write, action] =
    remedy === "discard"
      ? [db.delete(jobs).where(and(chosen, isDead)), `discarded ${some}`]
      : [db.update(jobs).set(again).where(and(chosen, isIdle)), `tried ${some} again`];
  await commit(db, [
    write,
    auditWrite(shop, admin.id, action),
    ...refreshAlerts(shop, { actorId: admin.id, subjects: kinds }),
  ]);
  await shop.live.tellAdmins(["attentionUpdated"]);
  return ok(null);
}
