import { isLoopback } from "#values/loopback";
import { DEMO_ACCOUNTS, DEMO_PASSWORD, DEMO_STAFF } from "../../sandbox/demo/accounts";
import { sandboxValues } from "../../sandbox/settings";
import { serviceDescriptions } from "../../server/services";
import { FIRST_ADMIN } from "./empty-shop";
import type { Settings } from "./env-file";
import type { LocalShop, ShopOptions } from "./start-shop";

type Started = Omit<LocalShop, "database" | "stop">;

export function welcome(shop: Started, { demo }: Pick<ShopOptions, "demo">): string {
  const { url, dataDir, settings, isEmpty } = shop;
  const live = liveServices(settings);
  const isFlagUnused = demo === "none" && !isEmpty;
  return [
    "",
    ...(isFlagUnused
      ? [
          `${dataDir} already holds a shop, which --empty leaves as it is. For a new one, give another --data.`,
          "",
        ]
      : []),
    `Cedi Bundles is running at ${url}`,
    ...(isEmpty ? emptyDirections(shop) : demoDirections(shop)),
    "",
    live.length > 0
      ? `LIVE, with real money and messages: ${live.join(", ")}.`
      : "No outside service is live, so no real money moves.",
    `Data is kept in ${dataDir}. Press Ctrl-C to stop.`,
  ].join("\n");
}

function demoDirections({ url, sandboxUrl }: Started): string[] {
  return [
    `Start with the ten-minute tour, on its sandbox page at ${sandboxUrl}`,
    `Buy without an account at ${url}/buy, and approve the prompt at ${sandboxUrl}/paystack/phone`,
    "",
    `Sign in with the password ${DEMO_PASSWORD}:`,
    ...[...DEMO_ACCOUNTS, DEMO_STAFF].map(({ label, phone }) => `  ${label.padEnd(13)}${phone}`),
  ];
}

function emptyDirections({ sandboxUrl, passwordLink }: Started): string[] {
  const { phone } = FIRST_ADMIN;
  return [
    "It began as deploy leaves a shop, and its dashboard lists what to set up.",
    `The keys to paste are on its sandbox page at ${sandboxUrl}`,
    "",
    passwordLink
      ? `The admin is ${phone}. Choose a password at this link, which works once, within an hour:\n  ${passwordLink}`
      : `Sign in as ${phone}, with the password that you chose.`,
  ];
}

function liveServices(settings: Settings): string[] {
  return serviceDescriptions
    .filter(({ name, settings: { key, url } }) => {
      const ownKey = settings[key.name];
      return ownKey && (url ? !isLoopback(settings[url.name] ?? "") : ownKey !== sandboxValues(name).key);
    })
    .map(({ label }) => label);
}
