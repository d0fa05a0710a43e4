import { runDueJobs } from "#domain/kernel/outbox";
import { sendTopUpSms } from "#domain/messaging/messages";
import { momoAccounts, startBalanceChain } from "#domain/money/top-ups";
import type { User } from "#domain/people/accounts";
import { toCedis } from "#values/money";
import { networkOfPrefix } from "#values/phone";
import { OPENING_BALANCE_PESEWAS } from "../services/momo";
import type { PastSuppliers } from "./suppliers";

/** The owner enters what each mobile-money account holds in a new sandbox. */
export async function enterBalances({ shop }: PastSuppliers, admin: User): Promise<void> {
  for (const account of momoAccounts) {
    await startBalanceChain(shop, admin, { account, balance: toCedis(OPENING_BALANCE_PESEWAS) });
  }
}

/** The network's text for a top-up reaches the shop, and the shop's SMS reaches the payer. */
export async function exchangeTexts(
  { shop, sandbox }: PastSuppliers,
  payer: User,
  topUp: { amount: number; reference: string },
): Promise<void> {
  const account = networkOfPrefix(payer.phone) === "MTN" ? "MTN" : "Telecel";
  await sandbox.momo.receive({ account, ...topUp });
  await runDueJobs(shop, [sendTopUpSms], "sms");
}

/** The owner takes out what has come in, so that the running sandbox carries on from the same balances. */
export async function cashOut({ sandbox: { momo } }: PastSuppliers): Promise<void> {
  for (const account of momoAccounts) {
    const pesewas = momo.balances[account] - OPENING_BALANCE_PESEWAS;
    if (pesewas > 0) await momo.pay({ account, amount: toCedis(pesewas) });
  }
}
