// What an admin records, during a reconciliation, of money that left after the backup. None of it sends any.
import { and } from "drizzle-orm";
import { auditWrite, cleanReference, insertRows, newReference, type Shop, type Write } from "#domain/kernel";
import { changeOnce } from "#domain/kernel/idempotency";
import { releaseDue } from "#domain/money/earnings";
import {
  alreadyPaidWrites,
  findPayout,
  type GatewayTransfer,
  type LostPayout,
  lostPayoutWrites,
  reconcilePayout,
  transferPort,
  transferReferenceOf,
} from "#domain/money/payouts";
import { findUser, type User } from "#domain/people/accounts";
import { recordLostOutcome } from "#domain/selling/checkout";
import type { LostOutcome } from "#values/guest-refunds";
import { formatCedis, parseCedis } from "#values/money";
import { describePayout } from "#values/payouts";
import { networkOfPrefix, parsePhone } from "#values/phone";
import { allOk, invalid, ok, type Result, refuse } from "#values/result";
import { parseText } from "#values/text";
import {
  type Finding,
  type FindingName,
  findingWrite,
  isFinding,
  isUnsettled,
  refuseUnlessReconciling,
} from "./findings";
import { restoreFindings } from "./tables";

type Step = { reference: string; note?: string | undefined; idempotencyKey?: string | undefined };
/** `user` is the agent's username or phone number, and `amount` is in cedis. */
type Charge = { user: string; amount: string | number; idempotencyKey?: string | undefined };
export type Charged = { agent: User; amountPesewas: number };

const alreadySettled = refuse("already_decided", "This is already settled.");

/** A payout that waits in the books was paid by hand. */
export async function markPayoutPaid(shop: Shop, admin: User, step: Step): Promise<Result<unknown>> {
  const note = (await refuseUnlessReconciling(shop, admin)) ?? parseNote(step.note);
  if (!note.ok) return note;
  const found = await findPayout(shop, step.reference);
  if (!found.ok) return found;
  const { reference, userId } = found.value;
  // What Paystack knows overrules the admin. Its silence does not.
  const gateway = transferPort.of(shop);
  if (gateway) await reconcilePayout(shop, gateway, reference);
  return once(shop, admin, step, ["paid", reference, note.value], async () => {
    const payout = await findPayout(shop, reference);
    if (!payout.ok) return payout;
    if (payout.value.status !== "pending")
      return refuse("already_decided", "This payout is settled already, or Paystack may have its transfer.");
    const action = `found that payout ${reference} of ${describePayout(payout.value)} was paid by hand after the backup: ${note.value}`;
    return ok([
      ...alreadyPaidWrites(shop, admin.id, payout.value, note.value),
      auditWrite(shop, admin.id, action, userId),
    ]);
  });
}

/** A guest who is owed money in the books has had it by hand, or has had a bundle. `reference` is the payment's. */
export async function markRefundSettled(
  shop: Shop,
  admin: User,
  { reference, outcome, note: typed, idempotencyKey }: Step & { outcome: LostOutcome },
): Promise<Result<unknown>> {
  const note = (await refuseUnlessReconciling(shop, admin)) ?? parseNote(typed);
  if (!note.ok) return note;
  return recordLostOutcome(shop, admin.id, { reference, outcome, note: note.value, idempotencyKey });
}

/**
 * Books a transfer that the books lack against an agent's earnings. The amount is less than the transfer's
 * when she earned the rest after the backup, since the books lack those commissions too.
 */
export async function bookLostTransfer(
  shop: Shop,
  admin: User,
  typed: Charge & { reference: string },
): Promise<Result<Charged>> {
  const charge = (await refuseUnlessReconciling(shop, admin)) ?? (await parseCharge(shop, admin, typed));
  if (!charge.ok) return charge;
  const { agent, amountPesewas } = charge.value;
  const name = { kind: "payout", reference: cleanReference(typed.reference) } as const;
  await releaseDue(shop, agent.id);
  const booked = await once(
    shop,
    admin,
    typed,
    ["book", name.reference, agent.id, amountPesewas],
    async () => {
      if (!(await findUnsettled(shop, name))) return alreadySettled;
      const transfer = await findBookableTransfer(shop, name.reference, amountPesewas);
      if (!transfer.ok) return transfer;
      const { phone, network } = transfer.value.recipient ?? accountOf(agent.phone);
      const lost = {
        reference: name.reference,
        agent,
        amountPesewas,
        phone,
        network,
        paidBy: transfer.value,
      };
      const how = `for a transfer of ${formatCedis(transfer.value.amount)}`;
      return ok([...bookingWrites(shop, admin, lost, how), findingWrite(shop, name, "settled")]);
    },
  );
  return booked.ok ? charge : booked;
}

/** Adds a payout that was both asked for and paid by hand after the backup. */
export async function addPayoutByHand(
  shop: Shop,
  admin: User,
  typed: Charge & { phone: string; note?: string | undefined },
): Promise<Result<Charged>> {
  const charge = (await refuseUnlessReconciling(shop, admin)) ?? (await parseCharge(shop, admin, typed));
  if (!charge.ok) return charge;
  const { agent, amountPesewas } = charge.value;
  const rest = allOk({ phone: parsePhone(typed.phone.trim() || agent.phone), note: parseNote(typed.note) });
  if (!rest.ok) return rest;
  const { phone, note } = rest.value;
  await releaseDue(shop, agent.id);
  const booked = await once(shop, admin, typed, ["add", agent.id, amountPesewas, phone, note], async () => {
    const reference = newReference(shop.random);
    const lost = { reference, agent, amountPesewas, ...accountOf(phone), paidBy: { note } };
    // The page lists it, so that an admin can see what has been added already.
    const listed = { kind: "payout", reference, state: "settled", amountPesewas, phone } as const;
    return ok([
      ...bookingWrites(shop, admin, lost, `paid by hand: ${note}`),
      ...insertRows(restoreFindings, [listed]),
    ]);
  });
  return booked.ok ? charge : booked;
}

/** Settles a difference with no change to the books, as for an agent who joined after the backup. */
export async function leaveOut(
  shop: Shop,
  admin: User,
  step: Step & Pick<Finding, "kind">,
): Promise<Result<unknown>> {
  const note = (await refuseUnlessReconciling(shop, admin)) ?? parseNote(step.note);
  if (!note.ok) return note;
  const name = { kind: step.kind, reference: cleanReference(step.reference) };
  return once(shop, admin, step, ["leave out", name, note.value], async () => {
    const finding = await findUnsettled(shop, name);
    if (!finding) return alreadySettled;
    const what = `Paystack's ${name.kind} of ${formatCedis(finding.amountPesewas)} for ${name.reference}`;
    const action = `left ${what} out of the restored books: ${note.value}`;
    return ok([findingWrite(shop, name, "left_out"), auditWrite(shop, admin.id, action)]);
  });
}

function parseNote(typed: string | undefined): Result<string> {
  return parseText(typed, { field: "note", label: "A note", maxLength: 200 });
}

async function parseCharge(shop: Shop, admin: User, { user, amount }: Charge): Promise<Result<Charged>> {
  return allOk({ agent: await findUser(shop, admin, user), amountPesewas: parseCedis(amount) });
}

function once(
  shop: Shop,
  admin: User,
  { idempotencyKey }: Pick<Step, "idempotencyKey">,
  content: unknown[],
  decide: () => Promise<Result<Write[]>>,
): Promise<Result<unknown>> {
  const request = { actorId: admin.id, idempotencyKey, content: ["reconcile", ...content] };
  return changeOnce(shop, request, async () => {
    const writes = await decide();
    return writes.ok ? ok({ writes: writes.value, receipt: {} }) : writes;
  });
}

async function findUnsettled({ db }: Shop, name: FindingName): Promise<Finding | undefined> {
  const [finding] = await db
    .select()
    .from(restoreFindings)
    .where(and(isFinding(name), isUnsettled));
  return finding;
}

async function findBookableTransfer(
  shop: Shop,
  reference: string,
  amountPesewas: number,
): Promise<Result<GatewayTransfer>> {
  const transfer = await transferPort.of(shop)?.verify(transferReferenceOf({ reference }));
  if (transfer?.outcome !== "found")
    return refuse("transfers_unavailable", "Paystack does not confirm this transfer just now. Try again.");
  const { status, currency, amount } = transfer;
  if (status === "failed" || status === "reversed" || currency !== "GHS")
    return refuse("wrong_status", "This transfer has failed, or is not in cedis. Leave it out.");
  if (amountPesewas > amount) return invalid("amount", `Paystack sent only ${formatCedis(amount)}.`);
  // Following a transfer to its end compares its amount with the payout's.
  if (amountPesewas < amount && status !== "paid")
    return invalid("amount", `This transfer has not ended, so book all ${formatCedis(amount)}, or wait.`);
  return ok(transfer);
}

/** Nothing is sent to it, so the network is only a label. */
function accountOf(phone: string): Pick<LostPayout, "phone" | "network"> {
  return { phone, network: networkOfPrefix(phone) ?? "MTN" };
}

function bookingWrites(shop: Shop, admin: User, lost: LostPayout, how: string): Write[] {
  const action = `added payout ${lost.reference} of ${describePayout(lost)} after a restore, ${how}`;
  return [...lostPayoutWrites(shop, admin.id, lost), auditWrite(shop, admin.id, action, lost.agent.id)];
}
