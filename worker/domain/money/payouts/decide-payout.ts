import { auditWrite, cleanReference, type Shop, type Write } from "#domain/kernel";
import { changeOnce } from "#domain/kernel/idempotency";
import { jobWrites } from "#domain/kernel/outbox";
import { restoreStop, stoppedAfterRestore } from "#domain/money/wallet";
import { adminsOnly, isAdmin, notWithKey, type User } from "#domain/people/accounts";
import { minuteMs } from "#values/dates";
import { isInTransfer } from "#values/payouts";
import { mapOk, ok, type Refusal, type Result, refuse } from "#values/result";
import { parseReason } from "#values/text";
import { announce, type PayoutChange, payoutWrites } from "./change-payout";
import { followPayoutJob } from "./jobs";
import { refusePaying } from "./obstacles";
import { auditNameOf, findPayout, noSuchPayout, type OwnPayout, type Payout, toOwnPayout } from "./payout";
import { canTransfer, noTransfers } from "./port";

type Keyed = { idempotencyKey?: string | undefined };

/** `reason` is a note for the payout's history, such as the id of the mobile-money payment. The agent does not see it. */
type Approval = Keyed & { byHand?: boolean | undefined; reason?: string | undefined };

/** Records a payout as paid by hand, or commits it to a transfer, which a job then sends. */
export async function approvePayout(
  shop: Shop,
  admin: User,
  reference: string,
  { byHand = false, reason, idempotencyKey }: Approval = {},
): Promise<Result<Payout>> {
  if (!isAdmin(admin)) return adminsOnly;
  const note = parseReason(reason);
  if (!note.ok) return note;
  const request = { reference, content: ["approve", byHand], idempotencyKey };
  return decideOnce(shop, admin, request, async (payout) => {
    const refusal = refuseUnlessPending(payout) ?? (await refusePaying(shop, admin, payout));
    if (refusal) return refusal;
    if (byHand) {
      const detail = `Paid by hand. ${note.value}`.trim();
      const change = { status: "paid", isByHand: true, problem: "", detail } as const;
      return ok({ change, action: `paid by hand ${auditNameOf(payout)}` });
    }
    if (!canTransfer(shop)) return noTransfers;
    const now = shop.now();
    const detail = `Approved for a Paystack transfer. ${note.value}`.trim();
    return ok({
      change: { status: "sending", problem: "", approvedAt: now, nextCheckAt: now + minuteMs, detail },
      action: `approved ${auditNameOf(payout)}`,
      writes: jobWrites(shop, followPayoutJob, [payout.reference]),
    });
  });
}

/** Returns a pending payout to the agent's earnings. The agent sees the reason. */
export async function declinePayout(
  shop: Shop,
  admin: User,
  reference: string,
  { reason: typed, idempotencyKey }: Keyed & { reason?: string | undefined } = {},
): Promise<Result<Payout>> {
  if (!isAdmin(admin)) return adminsOnly;
  const parsed = parseReason(typed);
  if (!parsed.ok) return parsed;
  const reason = parsed.value;
  const request = { reference, content: ["decline", reason], idempotencyKey };
  return decideOnce(shop, admin, request, async (payout) => {
    const detail = reason ? `Declined: ${reason}` : "Declined.";
    const change = { status: "declined", reason, problem: "", detail } as const;
    const action = `declined ${auditNameOf(payout)}${reason && `: ${reason}`}`;
    return (await refuseReturn(shop, payout)) ?? ok({ change, action });
  });
}

/** The agent takes back a payout that no admin has approved. */
export async function cancelPayout(
  shop: Shop,
  agent: User,
  reference: string,
  { idempotencyKey }: Keyed = {},
): Promise<Result<OwnPayout>> {
  if (agent.viaKey) return notWithKey;
  const request = { reference, content: ["cancel"], idempotencyKey };
  const cancelled = await decideOnce(shop, agent, request, async (payout) => {
    if (payout.userId !== agent.id) return noSuchPayout;
    const change = { status: "cancelled", problem: "", detail: "Cancelled." } as const;
    return (await refuseReturn(shop, payout)) ?? ok({ change, action: `cancelled ${auditNameOf(payout)}` });
  });
  return mapOk(cancelled, toOwnPayout);
}

/** `action` is for the audit log. */
type Decision = { change: PayoutChange; action: string; writes?: Write[] };

async function decideOnce(
  shop: Shop,
  actor: User,
  { reference, content, idempotencyKey }: Keyed & { reference: string; content: unknown[] },
  decide: (payout: Payout) => Promise<Result<Decision>>,
): Promise<Result<Payout>> {
  const request = {
    actorId: actor.id,
    idempotencyKey,
    content: ["payout", cleanReference(reference), ...content],
  };
  const decided = await changeOnce(shop, request, async () => {
    const found = await findPayout(shop, reference);
    if (!found.ok) return found;
    const payout = found.value;
    return mapOk(await decide(payout), ({ change, action, writes = [] }) => ({
      writes: [
        ...payoutWrites(shop, actor.id, payout, change),
        ...writes,
        auditWrite(shop, actor.id, action, payout.userId),
      ],
      receipt: {},
    }));
  });
  if (!decided.ok) return decided;
  const after = await findPayout(shop, reference);
  if (after.ok) await announce(shop, after.value);
  return after;
}

function refuseUnlessPending({ status }: Payout): Refusal | null {
  if (status === "pending") return null;
  if (isInTransfer(status)) {
    return refuse("already_decided", "This payout was already approved, and its money may be on its way.");
  }
  const outcome =
    status === "failed" ? "has already failed, and its money was returned" : `was already ${status}`;
  return refuse("already_decided", `This payout ${outcome}.`);
}

/** After a restore, a payout that looks pending may have been paid since the backup. */
async function refuseReturn({ db }: Shop, payout: Payout): Promise<Refusal | null> {
  return refuseUnlessPending(payout) ?? ((await restoreStop.load(db)).isStopped ? stoppedAfterRestore : null);
}
