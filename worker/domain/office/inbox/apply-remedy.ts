import {
  lookUpNow,
  recordFinding,
  resumeSupplier,
  retryOrders,
  setPaused,
  takeByHand,
} from "#domain/fulfilment/delivery";
import type { SupplierName } from "#domain/fulfilment/suppliers";
import { auditWrite, commit, type Shop } from "#domain/kernel";
import { closeIncidentWrites } from "#domain/kernel/incidents";
import { resumeWork, settleRestored } from "#domain/office/recovery";
import { adminsOnly, type User } from "#domain/people/accounts";
import { moveOrders, type ShownMove } from "#domain/selling/orders";
import { only } from "#values/assert";
import { type IncidentKind, incidentKinds, isStored, type Remedy } from "#values/incidents";
import type { Network } from "#values/networks";
import { invalid, mapOk, ok, type Result, refuse, type Skipped } from "#values/result";
import { retryOrDiscardJobs } from "./failed-jobs";
import { incidentKindsFor, incidentsOfKind, maxInGroup } from "./list-incidents";

export interface RemedyRequest {
  kind: IncidentKind;
  remedy: Remedy;
  /** Those that the admin saw, so that "all" never takes in one that came later. */
  subjects: string[];
  /** For `delivered` and `not_bought`: the attempt that the admin saw. */
  attempt?: string | undefined;
  /** For `retry`. Without one, each network's own. */
  supplier?: SupplierName | undefined;
  /** For `reject`. */
  reason?: string | undefined;
  idempotencyKey?: string | undefined;
}

const alreadyClosed = refuse("wrong_status", "This no longer needs attention.");

/** Applies a remedy to those of the incidents that are still open. */
export async function applyRemedy(
  shop: Shop,
  admin: User,
  request: RemedyRequest,
): Promise<Result<{ count: number; skipped: Skipped[] }>> {
  const { kind, remedy } = request;
  if (!incidentKindsFor(admin).includes(kind)) return adminsOnly;
  const asked = [...new Set(request.subjects)];
  const { remedies, inBulk } = incidentKinds[kind];
  if (!remedies?.includes(remedy)) return invalid("remedy", "That is not a safe step for this.");
  if (!inBulk && asked.length !== 1) return invalid("subjects", "These must be settled one at a time.");
  if (asked.length > maxInGroup) return refuse("too_large", `Take at most ${maxInGroup} at once.`);

  const open = await incidentsOfKind(shop.db, kind, asked);
  const subjects = open.map(({ subject }) => subject);
  if (subjects.length === 0) return alreadyClosed;
  const closed = asked.flatMap((reference) =>
    subjects.includes(reference) ? [] : { reference, refusal: alreadyClosed },
  );
  return mapOk(await runRemedy(shop, admin, { ...request, subjects }), (move) => ({
    count: (move?.moved ?? subjects).length,
    skipped: [...(move?.skipped ?? []), ...closed],
  }));
}

/** A remedy that can skip some of its orders says which. The others give null. */
async function runRemedy(shop: Shop, admin: User, request: RemedyRequest): Promise<Result<ShownMove | null>> {
  const { kind, remedy, subjects, attempt, supplier, reason, idempotencyKey } = request;
  const subject = (): string => only(subjects, "the subject");
  switch (remedy) {
    case "look_up":
      return lookUpNow(shop, admin, subjects);
    case "delivered":
    case "not_bought":
      if (!attempt?.startsWith(`${subject()}-`))
        return invalid("attempt", "Choose this step from the list again.");
      return recordFinding(shop, admin, attempt, remedy);
    case "was_sent":
    case "not_sent":
      return settleRestored(shop, admin, subjects, remedy);
    case "retry":
      return retryOrders(shop, admin, subjects, supplier);
    case "by_hand":
      return takeByHand(shop, admin, subjects);
    case "reject":
      return moveOrders(shop, admin, subjects, { status: "rejected", reason, idempotencyKey });
    case "resume":
      if (kind === "work_paused") return resumeWork(shop, admin);
      if (kind === "network_paused") return setPaused(shop, admin, subject() as Network, false);
      return resumeSupplier(shop, admin, subject());
    case "try_now":
      return resumeSupplier(shop, admin, subject());
    case "dismiss": {
      const action = `dismissed the ${kind.replaceAll("_", " ")} alert for ${subjects.slice(0, 5).join(", ")}`;
      const writes = isStored(kind) ? closeIncidentWrites(shop, [kind], subjects, admin.id) : [];
      await commit(shop.db, [...writes, auditWrite(shop, admin.id, action)]);
      return ok(null);
    }
    case "run_again":
    case "discard":
      return retryOrDiscardJobs(shop, admin, remedy, subjects.map(Number));
  }
}
