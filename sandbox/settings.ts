import { serviceDescriptions } from "../server/services";

/** The values that must have a particular shape. */
const SHAPED: Record<string, Record<string, string>> = {
  paystack: { key: "sk_test_sandbox" },
  sms: { provider: "mnotify", senderId: "CediBundles" },
  email: { key: "re_sandbox", from: "Cedi Bundles <shop@example.com>" },
  telegram: { key: "1:sandbox" },
  momo: { key: "sandbox-momo-secret" },
};

/** What a stand-in expects of the shop, under the names that the service's adapter uses. */
export function sandboxValues(name: string): { key: string; webhookSecret: string } {
  return { key: `sandbox-${name}-key`, webhookSecret: `sandbox-${name}-secret`, ...SHAPED[name] };
}

/**
 * Points the shop at the stand-ins, under the owner's own settings. A service with a key of the
 * owner's and no address goes to its vendor, and then gets none of the sandbox's public secrets.
 */
export function withSandbox(sandboxUrl: string, own: Record<string, string> = {}): Record<string, string> {
  const standIns = serviceDescriptions
    .filter(({ settings: { key, url } }) => own[key.name] === undefined || (url && own[url.name]))
    .flatMap(({ name, settings }) => {
      const values: Record<string, string> = { ...sandboxValues(name), url: `${sandboxUrl}/${name}/api` };
      return Object.entries(settings).flatMap(([field, setting]) =>
        values[field] ? [[setting.name, values[field]]] : [],
      );
    });
  const hasOwnBot = own.TELEGRAM_BOT_TOKEN !== undefined || own.TELEGRAM_API_URL;
  const chat = !hasOwnBot && { TELEGRAM_CHAT_URL: `${sandboxUrl}/telegram/open` };
  return { ...Object.fromEntries(standIns), ...chat, ...own };
}

/**
 * As `withSandbox`, with no more than `deploy` leaves: the stand-ins' addresses wait for keys to be pasted, and
 * the forwarder's secret is made. A service that its address alone would switch on is left out.
 */
export function withoutKeys(sandboxUrl: string, own: Record<string, string> = {}): Record<string, string> {
  const withheld = serviceDescriptions.flatMap(({ settings, enabledBy }) =>
    own[settings.key.name] || (enabledBy && own[enabledBy]) || settings.key.isGenerated
      ? []
      : Object.values(settings).flatMap(({ name }) =>
          name.endsWith("_URL") && name !== enabledBy ? [] : name,
        ),
  );
  const kept = Object.entries(withSandbox(sandboxUrl, own)).filter(([name]) => !withheld.includes(name));
  return { ...Object.fromEntries(kept), ...own };
}
