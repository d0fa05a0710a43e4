import { sql } from "drizzle-orm";
import { auditWrite, cleanReference, eventWrites, type Shop } from "#domain/kernel";
import { type Change, defineCommand, runCommand } from "#domain/money/wallet";
import { adminsOnly, decidesTopUps, type User } from "#domain/people/accounts";
import { only } from "#values/assert";
import { formatCedis } from "#values/money";
import { ok, type Refusal, type Result, refuse } from "#values/result";
import { parseReason } from "#values/text";
import { creditTopUp, declineWrites } from "./decision-writes";
import { topUpApprovedByHand } from "./events";
import { topUpPaidBy } from "./payment-key";
import {
  refuseStaffDecision,
  type StaffDay,
  staffApprovalWrite,
  staffDayOf,
  staffFactsQuery,
} from "./staff-allowance";
import { topUps } from "./tables";
import { alreadyDecided, noSuchTopUp, showTopUp, type TopUp, topUpByReference, topUpNews } from "./top-up";
import { versionOf } from "./version";

export interface Decision {
  status: "approved" | "declined";
  /** For a decline. The user sees it. */
  reason?: string | undefined;
  /** For an approval: what to credit, in place of what was asked. */
  amountPesewas?: number | undefined;
  /** For an approval: the payment key of the stored message that supports it, which the approval spends. */
  textKey?: string | null | undefined;
  idempotencyKey?: string | undefined;
}

export type Decided = { topUp: TopUp; user: User };

/**
 * Approves a top-up, which credits its wallet, or declines it. Either is final. The web, the bot and the API
 * approve through `approveTopUp`, which first checks the stored mobile-money messages.
 */
export async function decideTopUp(
  shop: Shop,
  admin: User,
  typedReference: string,
  { status, amountPesewas, textKey = null, ...decision }: Decision,
): Promise<Result<Decided>> {
  if (!decidesTopUps(admin)) return adminsOnly;
  const [found] = await topUpByReference(shop.db, cleanReference(typedReference));
  if (!found) return noSuchTopUp;
  const { reference, userId } = found;
  const reason = parseReason(decision.reason);
  if (!reason.ok) return reason;

  const content = { reference, status, reason: reason.value, amountPesewas };
  const done = await runCommand(shop, decideTopUpCommand, {
    userId,
    actorId: admin.id,
    input: { ...content, textKey, staffDay: staffDayOf(shop, admin) },
    content,
    idempotencyKey: decision.idempotencyKey,
  });
  if (!done.ok) return done;
  return ok({ topUp: showTopUp(admin, only(done.value.topUps, "the top-up")), user: done.value.owner });
}

type Input = Pick<Decision, "status" | "amountPesewas"> & {
  reference: string;
  reason: string;
  textKey: string | null;
  staffDay: StaffDay | null;
};
type Receipt = { reference: string };

export const decideTopUpCommand = defineCommand({
  kind: "decide_top_up",
  reads: (db, { reference, textKey, staffDay }: Input, ownerId) => ({
    topUps: topUpByReference(db, reference),
    paidById: topUpPaidBy(db, sql`(select payment_key from ${topUps} where reference = ${reference})`),
    paidByText: topUpPaidBy(db, textKey),
    version: versionOf(db, ownerId),
    staff: staffFactsQuery(db, staffDay, reference),
  }),
  decide(shop, { owner: { id: userId }, actorId, input }, facts): Result<Change<Receipt>> {
    const topUp = only(facts.topUps, "the top-up");
    if (topUp.status !== "pending") return alreadyDecided(topUp);
    const { reference, status, reason, staffDay } = input;
    const amountPesewas = input.amountPesewas ?? topUp.amountPesewas;
    const [staff] = facts.staff;
    const notAllowed = staff && refuseStaffDecision(staff, status === "approved" ? amountPesewas : null);
    if (notAllowed) return notAllowed;
    const asked =
      amountPesewas === topUp.amountPesewas ? "" : ` (asked for ${formatCedis(topUp.amountPesewas)})`;
    const action = `${status} top-up ${reference} of ${formatCedis(amountPesewas)}${asked}${reason && `: ${reason}`}`;
    const record = auditWrite(shop, actorId, action, userId);
    if (status === "declined") {
      const writes = declineWrites(shop, actorId, { userId, references: [reference], reason });
      return ok({ transfers: [], writes: [...writes, record], receipt: { reference } });
    }

    const [paid] = [...facts.paidById, ...facts.paidByText];
    if (paid) return creditedElsewhere(paid);
    const paymentKeys = [topUp.paymentKey, input.textKey];
    const approval = { userId, reference, amountPesewas, paymentKeys, version: facts.version };
    const { transfers, writes } = creditTopUp(shop, actorId, approval);
    const following = eventWrites(shop, topUpApprovedByHand, reference);
    const counted = staffDay ? [staffApprovalWrite(shop.db, staffDay, approval)] : [];
    return ok({ transfers, writes: [...writes, ...counted, record, ...following], receipt: { reference } });
  },
  readBack: (db, { reference }: Receipt) => ({ topUps: topUpByReference(db, reference) }),
  news: (after) => topUpNews.of(after.topUps),
});

export function creditedElsewhere({ username, reference }: Pick<TopUp, "username" | "reference">): Refusal {
  const message = `This payment was already credited to ${username}, as top-up ${reference}. Decline this one.`;
  return refuse("already_decided", message);
}
