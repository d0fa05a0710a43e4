import { type Fetch, webhookUrlOf } from "#domain/kernel";
import { mayCarryKeys } from "#values/loopback";
import { allowedUpdates, telegramService } from "../../bot/telegram";
import { callService } from "../../worker/providers/http";
import { CommandError, type Flags } from "../command";
import { readEnvFile } from "../local/env-file";

export interface ConnectedBot {
  username: string;
  webhookUrl: string;
  /** Updates that Telegram is holding for the shop. */
  waiting: number;
  /** Why Telegram last failed to reach the shop, if it has. */
  lastError: string | undefined;
}

type Settings = Record<string, string | undefined>;

const NEEDS_HTTPS = "Telegram needs the shop's public https:// address.";

export async function runTelegram({ "env-file": envFile }: Flags): Promise<void> {
  const settings = envFile ? readEnvFile(envFile) : process.env;
  const { username, webhookUrl, waiting, lastError } = await connectBot(settings);
  console.log(`@${username} now sends its updates to ${webhookUrl}`);
  if (waiting > 0) console.log(`Updates waiting at Telegram: ${waiting}.`);
  if (lastError) console.log(`Telegram's last error in reaching the shop was: ${lastError}`);
  console.log(
    "That was the token given here. If one is saved under Connections, the shop uses that: press Test there.",
  );
  console.log(`To try it, open https://t.me/${username} and tap Start.`);
}

/** Checks the token, and has Telegram send the bot's updates to the shop. It is safe to run again. */
export async function connectBot(settings: Settings, send: Fetch = fetch): Promise<ConnectedBot> {
  const { call, secret, shopUrl } = botOf(settings, send);
  if (!shopUrl.startsWith("https://")) throw new CommandError(`SHOP_URL is not valid. ${NEEDS_HTTPS}`);
  await call("setWebhook", {
    url: webhookUrlOf(telegramService, shopUrl),
    secret_token: secret,
    allowed_updates: allowedUpdates,
  });
  return inspectBot(settings, send);
}

/** Asks Telegram for the bot's username and webhook status. It changes nothing. */
export async function inspectBot(settings: Settings, send: Fetch = fetch): Promise<ConnectedBot> {
  const { call } = botOf(settings, send);
  const { username } = await call<{ username: string }>("getMe");
  const info = await call<{ url: string; pending_update_count: number; last_error_message?: string }>(
    "getWebhookInfo",
  );
  return {
    username,
    webhookUrl: info.url,
    waiting: info.pending_update_count,
    lastError: info.last_error_message,
  };
}

interface Bot {
  call<T>(method: string, body?: object): Promise<T>;
  secret: string;
  shopUrl: string;
}

function botOf(settings: Settings, send: Fetch): Bot {
  const setting = (name: string, shape: Pick<RegExp, "test">, advice: string, fallback = ""): string => {
    const value = settings[name]?.trim().replace(/\/+$/, "") || fallback;
    if (!shape.test(value))
      throw new CommandError(`${name} ${value ? "is not valid" : "is not set"}. ${advice}`);
    return value;
  };
  const token = setting(
    "TELEGRAM_BOT_TOKEN",
    /^\d+:[\w-]+$/,
    "Copy all of the token that @BotFather gave you.",
  );
  const secret = setting(
    "TELEGRAM_WEBHOOK_SECRET",
    /^[\w-]{1,256}$/,
    "It must be the shop's own: up to 256 letters, digits, _ and -.",
  );
  const shopUrl = setting("SHOP_URL", /^https?:\/\/\S+$/, NEEDS_HTTPS);
  const apiUrl = setting(
    "TELEGRAM_API_URL",
    { test: mayCarryKeys },
    "It must be HTTPS, or HTTP on loopback.",
    "https://api.telegram.org",
  );

  async function call<T>(method: string, body: object = {}): Promise<T> {
    const answer = await callService(send, { url: `${apiUrl}/bot${token}/${method}`, body });
    if (answer.isLost || !answer.json)
      throw new CommandError(`Telegram did not answer at ${apiUrl}. Check the connection and try again.`);
    const reply = answer.json as { ok?: boolean; result: T; error_code?: number; description?: string };
    if (reply.ok) return reply.result;
    if (reply.error_code === 401)
      throw new CommandError("Telegram does not know TELEGRAM_BOT_TOKEN. Copy it again from @BotFather.");
    throw new CommandError(`Telegram refused ${method}: ${reply.description}`);
  }

  return { call, secret, shopUrl };
}
