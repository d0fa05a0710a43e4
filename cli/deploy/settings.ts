import { readSettings, settingNames } from "../../server/env";
import { ask, canAsk } from "../ask";
import { CommandError, type Flags, UsageError } from "../command";
import { readEnvFile, type Settings } from "../local/env-file";

/** A service's other settings are asked for only once it has a key. */
const QUESTIONS: readonly { name: string; question: string; onlyWith?: string }[] = [
  {
    name: "SHOP_URL",
    question: "Your own domain, as https://shop.example (none gives a workers.dev address)",
  },
  { name: "PAYSTACK_SECRET_KEY", question: "Paystack's secret key" },
  { name: "DATAMART_API_KEY", question: "DataMart's API key" },
  { name: "DATAMART_WEBHOOK_SECRET", question: "DataMart's webhook secret", onlyWith: "DATAMART_API_KEY" },
  { name: "HUBNET_API_KEY", question: "Hubnet's API key" },
  { name: "SMS_API_KEY", question: "The SMS gateway's key" },
  { name: "SMS_PROVIDER", question: "Which gateway, mnotify or arkesel", onlyWith: "SMS_API_KEY" },
  { name: "SMS_SENDER_ID", question: "The approved sender name", onlyWith: "SMS_API_KEY" },
  { name: "RESEND_API_KEY", question: "Resend's key, for e-mail" },
  { name: "EMAIL_FROM", question: "The address that e-mail comes from", onlyWith: "RESEND_API_KEY" },
  { name: "TELEGRAM_BOT_TOKEN", question: "The Telegram bot's token" },
];

/** The kept settings under the owner's new ones, checked as the shop will check them. An empty one is to be removed. */
export async function gatherSettings(flags: Flags, kept: Settings): Promise<Settings> {
  const file = flags["env-file"];
  const settings = { ...kept };
  for (const [name, value] of Object.entries(file ? readEnvFile(file) : {})) {
    if (!settingNames.includes(name))
      throw new CommandError(`${file} sets ${name}, which is not a setting of the shop.`);
    // These two are never removed, so a blank line in a template leaves them alone.
    if (value.trim() || (name !== "DATA_KEY" && name !== "SHOP_URL")) settings[name] = value.trim();
  }
  if (flags.ask && !canAsk) throw new UsageError("--ask needs a terminal. Use --env-file instead.");
  const isFirstRun = Object.keys(kept).length === 0 && !file && !flags["dry-run"];
  if (flags.ask || (isFirstRun && canAsk)) await askForSettings(settings);

  if (settings.SHOP_URL) settings.SHOP_URL = publicAddress(settings.SHOP_URL);
  const problem = problemOf(settings);
  if (problem) throw new CommandError(problem);
  return settings;
}

/** What the shop would refuse in these settings. */
export function problemOf(settings: Settings): string | undefined {
  try {
    readSettings(withPlaceholders(settings));
    return undefined;
  } catch (error) {
    return (error as Error).message;
  }
}

/** Stands in for the two settings that may be known only to Cloudflare, so that the rest can be read. */
export function withPlaceholders(settings: Settings): Settings {
  return { SHOP_URL: "https://shop.example", DATA_KEY: "-".repeat(32), ...settings };
}

async function askForSettings(settings: Settings): Promise<void> {
  console.log("Every service is optional. Press Enter to skip one, or to keep what it has.");
  for (const { name, question, onlyWith } of QUESTIONS) {
    if (onlyWith && !settings[onlyWith]) continue;
    for (;;) {
      const answer = await ask(`${question}${settings[name] ? " (set)" : ""}`, {
        hidden: /KEY|SECRET|TOKEN/.test(name),
      });
      if (!answer) break;
      const value = name === "SHOP_URL" ? withScheme(answer) : answer;
      const problem = problemOf({ [name]: value });
      if (!problem?.includes(`: ${name} `)) {
        settings[name] = value;
        break;
      }
      console.log(problem);
    }
  }
}

function publicAddress(typed: string): string {
  const url = URL.canParse(withScheme(typed)) ? new URL(withScheme(typed)) : undefined;
  if (url?.protocol === "https:" && url.hostname.includes(".") && /^\/*$/.test(url.pathname) && !url.port)
    return url.origin;
  throw new CommandError("SHOP_URL must be an https:// address with no path, such as https://shop.example.");
}

function withScheme(address: string): string {
  return address.includes("://") ? address : `https://${address}`;
}
