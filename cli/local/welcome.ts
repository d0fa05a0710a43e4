import { DEMO_ACCOUNTS, DEMO_PASSWORD } from "../../sandbox/demo/accounts";
import type { Settings } from "./env-file";
import type { LocalShop } from "./start-shop";

/** Each outside service, with the setting that turns it on and the one that says where it is. */
const SERVICES = [
  ["Paystack", "PAYSTACK_SECRET_KEY", "PAYSTACK_API_URL"],
  ["DataMart", "DATAMART_API_KEY", "DATAMART_API_URL"],
  ["Hubnet", "HUBNET_API_KEY", "HUBNET_API_URL"],
  ["the supply service", "SUPPLY_API_KEY", "SUPPLY_API_URL"],
  ["SMS", "SMS_API_KEY", "SMS_API_URL"],
  ["Resend e-mail", "RESEND_API_KEY", "RESEND_API_URL"],
  ["Telegram", "TELEGRAM_BOT_TOKEN", "TELEGRAM_API_URL"],
] as const;

const LOOPBACK = /^https?:\/\/(127(\.\d+){3}|localhost|\[::1\])(:\d+)?(\/|$)/i;

export function welcome({ url, dataDir, settings }: Pick<LocalShop, "url" | "dataDir" | "settings">): string {
  const live = liveServices(settings);
  return [
    "",
    `Cedi Bundles is running at ${url}`,
    "",
    `Sign in with the password ${DEMO_PASSWORD}:`,
    ...DEMO_ACCOUNTS.map(({ label, phone }) => `  ${label.padEnd(13)}${phone}`),
    "",
    live.length > 0
      ? `LIVE, with real money and messages: ${live.join(", ")}.`
      : "No outside service is live, so no real money moves.",
    `Data is kept in ${dataDir}. Press Ctrl-C to stop.`,
  ].join("\n");
}

function liveServices(settings: Settings): string[] {
  return SERVICES.filter(([, key, url]) => settings[key] && !LOOPBACK.test(settings[url] ?? "")).map(
    ([name]) => name,
  );
}
