import { among, auditWrite, commit, type Shop } from "#domain/kernel";
import { discardJobsWrite, retryJobsWrite } from "#domain/kernel/outbox";
import type { User } from "#domain/people/accounts";
import { jobs } from "#tables/kernel/outbox";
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
  const found = await db.selectDistinct({ kind: jobs.kind }).from(jobs).where(among(jobs.id, ids));
  const kinds = found.map(({ kind }) => kind);
  const [refusal] = remedy === "discard" ? kinds.flatMap((kind) => undiscardable[kind] ?? []) : [];
  if (refusal) return refusal;

  const some = plural(ids.length, "failed job");
  const [write, action] =
    remedy === "discard"
      ? [discardJobsWrite(shop, ids), `discarded ${some}`]
      : [retryJobsWrite(shop, ids), `tried ${some} again`];
  await commit(db, [
    write,
    auditWrite(shop, admin.id, action),
    ...refreshAlerts(shop, { actorId: admin.id, subjects: kinds }),
  ]);
  await shop.live.tellAdmins(["attentionUpdated"]);
  return ok(null);
}
