export interface SandboxService {
  label: string;
  /** Setting this key of one's own, and no address, makes the service live. */
  key: string;
  /** Missing for a service that only calls the shop. */
  url?: string;
  /** The settings, besides the address, with which the shop reaches the stand-in. */
  settings: Record<string, string>;
}

/** Each outside service, under the name of its stand-in, whose API is at `/<name>/api`. */
export const SANDBOX_SERVICES = {
  paystack: {
    label: "Paystack",
    key: "PAYSTACK_SECRET_KEY",
    url: "PAYSTACK_API_URL",
    settings: { PAYSTACK_SECRET_KEY: "sk_test_sandbox" },
  },
  datamart: {
    label: "DataMart",
    key: "DATAMART_API_KEY",
    url: "DATAMART_API_URL",
    settings: {
      DATAMART_API_KEY: "sandbox-datamart-key",
      DATAMART_WEBHOOK_SECRET: "sandbox-datamart-secret",
    },
  },
  hubnet: {
    label: "Hubnet",
    key: "HUBNET_API_KEY",
    url: "HUBNET_API_URL",
    settings: { HUBNET_API_KEY: "sandbox-hubnet-key" },
  },
  supply: {
    label: "Supply service",
    key: "SUPPLY_API_KEY",
    url: "SUPPLY_API_URL",
    settings: { SUPPLY_API_KEY: "sandbox-supply-key" },
  },
  sms: {
    label: "SMS",
    key: "SMS_API_KEY",
    url: "SMS_API_URL",
    settings: { SMS_API_KEY: "sandbox-sms-key", SMS_PROVIDER: "mnotify", SMS_SENDER_ID: "CediBundles" },
  },
  email: {
    label: "Resend e-mail",
    key: "RESEND_API_KEY",
    url: "RESEND_API_URL",
    settings: { RESEND_API_KEY: "re_sandbox", EMAIL_FROM: "Cedi Bundles <shop@example.com>" },
  },
  telegram: {
    label: "Telegram",
    key: "TELEGRAM_BOT_TOKEN",
    url: "TELEGRAM_API_URL",
    settings: { TELEGRAM_BOT_TOKEN: "1:sandbox", TELEGRAM_WEBHOOK_SECRET: "sandbox-telegram-secret" },
  },
  momo: {
    label: "Mobile money",
    key: "MOMO_SMS_SECRET",
    settings: { MOMO_SMS_SECRET: "sandbox-momo-secret" },
  },
} as const satisfies Record<string, SandboxService>;

export type ServiceName = keyof typeof SANDBOX_SERVICES;

/**
 * Points the shop at the stand-ins, under the owner's own settings. A service with a key of the
 * owner's and no address goes to its vendor, and then gets none of the sandbox's public secrets.
 */
export function withSandbox(sandboxUrl: string, own: Record<string, string> = {}): Record<string, string> {
  const standIns = Object.entries<SandboxService>(SANDBOX_SERVICES)
    .filter(([, { key, url }]) => own[key] === undefined || (url && own[url]))
    .map(([name, { url, settings }]) => ({
      ...settings,
      ...(url && { [url]: `${sandboxUrl}/${name}/api` }),
    }));
  const hasOwnBot = own.TELEGRAM_BOT_TOKEN !== undefined || own.TELEGRAM_API_URL;
  const chat = !hasOwnBot && { TELEGRAM_CHAT_URL: `${sandboxUrl}/telegram/open` };
  return Object.assign({}, ...standIns, chat, own);
}
