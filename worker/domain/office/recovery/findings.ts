import { and, eq, notInArray, or, type SQL } from "drizzle-orm";
import { defineSetting, type Shop, type Write } from "#domain/kernel";
import { restoreStop } from "#domain/money/wallet";
import { adminsOnly, isAdmin, type User } from "#domain/people/accounts";
import { type Refusal, refuse } from "#values/result";
import { restoreFindings } from "./tables";

export type Finding = typeof restoreFindings.$inferSelect;
export type FindingName = Pick<Finding, "kind" | "reference">;

/** The reconciliation that is under way while `restoreStop` is on. */
export const reconciliation = defineSetting("reconciliation", {
  /** When money last moved in the restored data. Zero if it never had. */
  since: 0,
  /** When Paystack was last asked. Zero if it has not been. */
  askedAt: 0,
  /** Why its answer was not complete then. It may end in its raw reply. */
  problem: "",
});

/** The findings that need an admin. A refund of a payment that the books lack changes nothing in them. */
export const isUnsettled: SQL | undefined = or(
  eq(restoreFindings.state, "differs"),
  and(eq(restoreFindings.state, "missing"), eq(restoreFindings.kind, "payout")),
);

export function isFinding({ kind, reference }: FindingName): SQL | undefined {
  return and(eq(restoreFindings.kind, kind), eq(restoreFindings.reference, reference));
}

/** One that is settled stays so, whatever a comparison that ran beside it found. */
export function findingWrite({ db }: Shop, name: FindingName, state: Finding["state"]): Write {
  return db
    .update(restoreFindings)
    .set({ state })
    .where(and(isFinding(name), notInArray(restoreFindings.state, ["settled", "left_out"])));
}

export const nothingToReconcile: Refusal = refuse(
  "wrong_status",
  "There is nothing to reconcile: payouts and refunds are not stopped.",
);

/** These steps skip the usual checks on payouts and refunds, so they exist only during a reconciliation. */
export async function refuseUnlessReconciling({ db }: Shop, admin: User): Promise<Refusal | null> {
  if (!isAdmin(admin)) return adminsOnly;
  return (await restoreStop.load(db)).isStopped ? null : nothingToReconcile;
}
