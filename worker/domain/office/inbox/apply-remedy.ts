import { lookUpNow, resolveUnknown, retryOrders, takeByHand } from "#domain/fulfilment/delivery/actions";
import { resumeSupplier, setPaused } from "#domain/fulfilment/delivery/routing";
import type { SupplierName } from "#domain/fulfilment/delivery/supplier";
import { audit } from "#domain/kernel/audit/record";
import { among } from "#domain/kernel/database/rows";
import { commit, read } from "#domain/kernel/database/transaction";
import { closeIncidentWrites } from "#domain/kernel/incidents/incident";
import { incidents } from "#domain/kernel/incidents/tables";
import { jobs } from "#domain/kernel/outbox/tables";
import type { Shop } from "#domain/kernel/shop";
import { resumeWork } from "#domain/office/recovery/resume-work";
import { settleRestored } from "#domain/office/recovery/settle-restored";
import { adminsOnly } from "#domain/people/accounts/permissions";
import type { User } from "#domain/people/accounts/user";
import { moveOrders } from "#domain/selling/orders/move-orders";
import type { Skipped } from "#domain/selling/orders/move-rules";
import type { ShownMove } from "#domain/selling/orders/shown-order";
import { only } from "#values/assert";
import type { Network } from "#values/networks";
import { invalid, mapOk, ok, type Result, refuse } from "#values/result";
import { treatJobs } from "./failed-jobs";
import { itemsOf, maxItemsInGroup } from "./list-incidents";
import { handling, isJobTrouble, type Remedy, type Trouble, troublesFor } from "./remedies";

export interface Treatment {
  trouble: Trouble;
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

export interface Treated {
  count: number;
  skipped: Skipped[];
}

const alreadySettled = refuse("wrong_status", "This no longer needs attention.");

export async function applyRemedy(shop: Shop, admin: User, treatment: Treatment): Promise<Result<Treated>> {
  if (!troublesFor(admin).includes(treatment.trouble)) return adminsOnly;
  const { trouble, remedy } = treatment;
  const asked = [...new Set(treatment.subjects)];
  const { remedies, inBulk } = handling[trouble];
  if (!remedies.includes(remedy)) return invalid("remedy", "That is not a safe step for this.");
  if (!inBulk && asked.length !== 1) return invalid("subjects", "These must be settled one at a time.");
  if (asked.length > maxItemsInGroup) return refuse("too_large", `Take at most ${maxItemsInGroup} at once.`);

  const where = isJobTrouble(trouble) ? among(jobs.id, asked.map(Number)) : among(incidents.subject, asked);
  const { open } = await read(shop.db, { open: itemsOf(shop.db, trouble, where) });
  const subjects = open.map(({ subject }) => subject);
  if (subjects.length === 0) return alreadySettled;
  const gone = asked.filter((subject) => !subjects.includes(subject));
  return mapOk(await treat(shop, admin, { ...treatment, subjects }), ({ count, skipped }) => ({
    count,
    skipped: [...skipped, ...gone.map((reference) => ({ reference, refusal: alreadySettled }))],
  }));
}

async function treat(shop: Shop, admin: User, treatment: Treatment): Promise<Result<Treated>> {
  const { trouble, remedy, subjects, reason, idempotencyKey } = treatment;
  const { db } = shop;
  const all: Treated = { count: subjects.length, skipped: [] };
  const ofMove = (result: Result<ShownMove>): Result<Treated> =>
    mapOk(result, ({ moved, skipped }) => ({ count: moved.length, skipped }));
  const one = (): string => only(subjects, "the subject");

  switch (remedy) {
    case "look_up":
      return ofMove(await lookUpNow(shop, admin, subjects));
    case "delivered":
    case "not_bought":
      if (!treatment.attempt) return invalid("attempt", "Choose this step from the list again.");
      return mapOk(await resolveUnknown(shop, admin, one(), remedy, treatment.attempt), () => all);
    case "was_sent":
    case "not_sent":
      return ofMove(await settleRestored(shop, admin, subjects, remedy));
    case "retry":
      return ofMove(await retryOrders(shop, admin, subjects, treatment.supplier));
    case "by_hand":
      return ofMove(await takeByHand(shop, admin, subjects));
    case "reject":
      return ofMove(await moveOrders(shop, admin, subjects, { status: "rejected", reason, idempotencyKey }));
    case "resume":
      if (trouble === "work_paused") return mapOk(await resumeWork(shop, admin), () => all);
      return mapOk(
        await (trouble === "network_paused"
          ? setPaused(shop, admin, one() as Network, false)
          : resumeSupplier(shop, admin, one() as SupplierName)),
        () => all,
      );
    case "dismiss": {
      const deed = `dismissed the ${trouble.replaceAll("_", " ")} alert for ${subjects.slice(0, 5).join(", ")}`;
      const writes = isJobTrouble(trouble) ? [] : closeIncidentWrites(shop, [trouble], subjects, admin.id);
      await commit(db, [...writes, audit(shop, admin.id, deed)]);
      return ok(all);
    }
    case "run_again":
    case "discard":
      return mapOk(await treatJobs(shop, admin, remedy, subjects.map(Number)), () => all);
  }
}
