import type { Miniflare } from "miniflare";
import type { Database } from "./runtime";

/**
 * Gives the sandbox's phone the last mobile-money balances that the shop knows. The sandbox forgets them when
 * it stops, and the shop trusts a payment only if it follows from the last known balance.
 */
export async function resumePhone(sandbox: Miniflare, db: Database): Promise<void> {
  const latest = await db
    .prepare("select account, balance_pesewas, max(number) from momo_links group by account")
    .raw<[string, number, number]>();
  const body = JSON.stringify(Object.fromEntries(latest));
  // The sandbox learns its own address from its first request, and puts it in checkout links.
  const url = new URL("/momo/balances", await sandbox.ready);
  const response = await sandbox.dispatchFetch(url, { method: "PUT", body });
  if (!response.ok) throw new Error(`The sandbox's phone answered ${response.status}.`);
}
