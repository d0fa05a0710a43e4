// What an admin can do about a transfer that is under way. The admin waits for Paystack's answer, so no job makes these calls.

import { auditWrite, commit, type Shop, withRetries } from "#domain/kernel";
import { restoreStop, stoppedAfterRestore } from "#domain/money/wallet";
import { adminsOnly, isAdmin, type User } from "#domain/people/accounts";
import { wordReply } from "#values/replies";
import { invalid, ok, type Refusal, type Result, refuse } from "#values/result";
import { cleanLine } from "#values/text";
import { checkTransfer } from "./check-transfer";
import { refusePaying } from "./obstacles";
import { auditNameOf, findPayout, type Payout } from "./payout";
import { type TransferGateway, transferPort } from "./port";

const notConnected = refuse(
  "no_transfers",
  "Paystack is not connected, so it cannot be asked about this transfer.",
);

/** Asks Paystack about a payout's transfer now, and returns the payout as it then stands. */
export async function checkPayout(shop: Shop, admin: User, reference: string): Promise<Result<Payout>> {
  if (!isAdmin(admin)) return adminsOnly;
  const gateway = transferPort.of(shop);
  if (!gateway) return notConnected;
  if ((await restoreStop.load(shop.db)).isStopped) return stoppedAfterRestore;
  return withRetries(shop, async () => {
    const found = await findPayout(shop, reference);
    if (!found.ok) return found;
    const { answer, payout } = await checkTransfer(shop, gateway, found.value);
    return answer.outcome === "unknown" ? noAnswer("The shop keeps asking.", answer.reply) : ok(payout);
  });
}

/** Gives Paystack the one-time code that it sent to the business, which lets the money go. */
export async function submitPayoutCode(
  shop: Shop,
  admin: User,
  reference: string,
  typed: string,
): Promise<Result<Payout>> {
  const awaiting = await findAwaitingCode(shop, admin, reference);
  if (!awaiting.ok) return awaiting;
  const code = cleanLine(typed).normalize("NFKC").replace(/[ -]/g, "");
  if (!/^\d{4,10}$/.test(code)) return invalid("code", "Enter the digits of the code that Paystack sent.");
  const { payout, gateway, transferCode } = awaiting.value;
  await commit(shop.db, [
    auditWrite(shop, admin.id, `entered a code for ${auditNameOf(payout)}`, payout.userId),
  ]);

  const answer = await gateway.submitCode(transferCode, code);
  const checked = await checkPayout(shop, admin, reference);
  if (checked.ok && checked.value.status !== "awaiting_code") return checked;
  if (answer.outcome === "wrong_code") return invalid("code", "Paystack says that this code is wrong.");
  if (answer.outcome === "unknown") return noAnswer("It is safe to enter the code again.", answer.reply);
  // Paystack took the code, and its webhook or the sweep will bring the outcome.
  return ok(payout);
}

export async function resendPayoutCode(shop: Shop, admin: User, reference: string): Promise<Result<Payout>> {
  const awaiting = await findAwaitingCode(shop, admin, reference);
  if (!awaiting.ok) return awaiting;
  const { payout, gateway, transferCode } = awaiting.value;
  const answer = await gateway.resendCode(transferCode);
  if (answer.outcome !== "resent") {
    return refuse(
      "transfers_unavailable",
      wordReply(`Paystack did not say that it sent a new code. ${answer.reply}`),
    );
  }
  const action = `had the code sent again for ${auditNameOf(payout)}`;
  await commit(shop.db, [auditWrite(shop, admin.id, action, payout.userId)]);
  return ok(payout);
}

/** The code is the last step before the money goes, so it is held to the same checks as an approval. */
async function findAwaitingCode(
  shop: Shop,
  admin: User,
  reference: string,
): Promise<Result<{ payout: Payout; gateway: TransferGateway; transferCode: string }>> {
  if (!isAdmin(admin)) return adminsOnly;
  const found = await findPayout(shop, reference);
  if (!found.ok) return found;
  const payout = found.value;
  const { status, transferCode } = payout;
  if (status !== "awaiting_code" || transferCode === null) {
    return refuse("wrong_status", "This payout is not waiting for a code.");
  }
  const gateway = transferPort.of(shop);
  if (!gateway) return notConnected;
  return (await refusePaying(shop, admin, payout)) ?? ok({ payout, gateway, transferCode });
}

function noAnswer(advice: string, reply: string): Refusal {
  return refuse("transfers_unavailable", wordReply(`Paystack gave no clear answer. ${advice} ${reply}`));
}
