import { isLoopback } from "#values/loopback";
import { DEMO_ACCOUNTS, DEMO_PASSWORD, DEMO_STAFF } from "../../sandbox/demo/accounts";
import { sandboxValues } from "../../sandbox/settings";
import { serviceDescriptions } from "../../server/services";
import type { Settings } from "./env-file";
import type { LocalShop } from "./start-shop";

export function welcome({
  url,
  sandboxUrl,
  dataDir,
  settings,
}: Omit<LocalShop, "database" | "stop">): string {
  const live = liveServices(settings);
  return [
    "",
    `Cedi Bundles is running at ${url}`,
    `Start with the ten-minute tour, on its sandbox page at ${sandboxUrl}`,
    `Buy without an account at ${url}/buy, and approve the prompt at ${sandboxUrl}/paystack/phone`,
    "",
    `Sign in with the password ${DEMO_PASSWORD}:`,
    ...[...DEMO_ACCOUNTS, DEMO_STAFF].map(({ label, phone }) => `  ${label.padEnd(13)}${phone}`),
    "",
    live.length > 0
      ? `LIVE, with real money and messages: ${live.join(", ")}.`
      : "No outside service is live, so no real money moves.",
    `Data is kept in ${dataDir}. Press Ctrl-C to stop.`,
  ].join("\n");
}

function liveServices(settings: Settings): string[] {
  return serviceDescriptions
    .filter(({ name, settings: { key, url } }) => {
      const ownKey = settings[key.name];
      return ownKey && (url ? !isLoopback(settings[url.name] ?? "") : ownKey !== sandboxValues(name).key);
    })
    .map(({ label }) => label);
}
