import type { Miniflare } from "miniflare";
import type { Shop } from "#domain/kernel";
import { loadSavedConnections, settingsInUse } from "#domain/office/connections";
import { sandboxValues } from "../../sandbox/settings";
import { serviceDescriptions } from "../../server/services";
import type { Settings } from "./env-file";
import type { Database } from "./runtime";

/**
 * Tells the sandbox what it forgot when it stopped, and a real phone and Telegram would remember: the last
 * mobile-money balances, from which a payment must follow to be trusted, and the secrets that the shop has made.
 */
export async function resumeSandbox(
  sandbox: Miniflare,
  d1: Database,
  shop: Shop,
  given: Settings,
): Promise<void> {
  // The sandbox learns its own address from its first request, and puts it in checkout links.
  const address = await sandbox.ready;
  async function put(path: string, body: object): Promise<void> {
    const init = { method: "PUT", body: JSON.stringify(body) };
    const response = await sandbox.dispatchFetch(new URL(path, address), init);
    if (!response.ok) throw new Error(`The sandbox answered ${response.status} at ${path}.`);
  }

  const latest = await d1
    .prepare("select account, balance_pesewas, max(number) from momo_links group by account")
    .raw<[string, number, number]>();
  await put("/momo/balances", Object.fromEntries(latest));

  // A Worker's secret may be a real phone's, so only what was saved under Connections is passed on.
  const saved = await loadSavedConnections(shop.db);
  const inUse = settingsInUse(serviceDescriptions, given, shop.vault, saved);
  const savedValue = (name: string): string | undefined =>
    inUse[name] === given[name] ? undefined : inUse[name];
  const [phoneSecret, botSecret] = ["MOMO_SMS_SECRET", "TELEGRAM_WEBHOOK_SECRET"].map(savedValue);
  if (phoneSecret) await put("/momo/secret", { secret: phoneSecret });
  if (botSecret) {
    const webhook = { url: `${shop.url}/api/webhooks/telegram`, secret_token: botSecret };
    await put(`/telegram/api/bot${sandboxValues("telegram").key}/setWebhook`, webhook);
  }
}
