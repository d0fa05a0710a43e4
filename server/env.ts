import { z } from "zod";
import { mayCarryKeys } from "#values/loopback";
import type { ObjectBindings } from "../worker/objects/stubs";

export interface Env extends ObjectBindings {
  DB: D1Database;
  /** Closes the shop while it is set. It is kept outside the database, which a restore rewinds. */
  CLOSED_FOR_RESTORE?: string;
  API_CALLS: RateLimit;
  ACCOUNT_TRIES: RateLimit;
}

const withoutEndSlash = (url: string): string => url.replace(/\/+$/, "");

/** A pasted secret often brings a space or line break with it. An empty one is not set. */
function optional<T extends z.ZodType>(schema: T): z.ZodType<z.output<T> | undefined> {
  return z.preprocess((value) => (typeof value === "string" && value.trim()) || undefined, schema.optional());
}

const secret = optional(z.string());

/** Without one, an adapter uses its vendor's own address. */
const serviceUrl = optional(
  z
    .url({ error: "must be an address" })
    .refine(mayCarryKeys, "must be HTTPS, or HTTP on loopback")
    .transform(withoutEndSlash),
);

const settingsSchema = z
  .object({
    SHOP_URL: z
      .url({ protocol: /^https?$/, error: "must be the shop's address, such as https://shop.example" })
      .transform(withoutEndSlash),
    DATA_KEY: z.string({ error: "is missing" }).min(32, "must be a random text of at least 32 characters"),
    PAYSTACK_SECRET_KEY: secret,
    PAYSTACK_API_URL: serviceUrl,
    DATAMART_API_KEY: secret,
    DATAMART_API_URL: serviceUrl,
    DATAMART_WEBHOOK_SECRET: secret,
    HUBNET_API_KEY: secret,
    HUBNET_API_URL: serviceUrl,
    SUPPLY_API_KEY: secret,
    SUPPLY_API_URL: serviceUrl,
    SMS_PROVIDER: optional(
      z
        .string()
        .toLowerCase()
        .pipe(z.enum(["mnotify", "arkesel"], "must be mnotify or arkesel")),
    ),
    SMS_API_KEY: secret,
    SMS_API_URL: serviceUrl,
    SMS_SENDER_ID: optional(z.string().max(11, "must have at most 11 characters")),
    MOMO_SMS_SECRET: secret,
    TELEGRAM_BOT_TOKEN: secret,
    TELEGRAM_API_URL: serviceUrl,
    TELEGRAM_CHAT_URL: serviceUrl,
    TELEGRAM_WEBHOOK_SECRET: optional(
      z.string().regex(/^[\w-]{1,256}$/, "may hold only letters, digits, _ and -"),
    ),
    RESEND_API_KEY: secret,
    RESEND_API_URL: serviceUrl,
    EMAIL_FROM: optional(z.string().regex(/@/, "must be an e-mail address, such as Shop <shop@example.com>")),
  })
  .superRefine((settings, context) => {
    for (const [key, name] of neededWith) {
      if (settings[key] && !settings[name]) {
        context.addIssue({ code: "custom", path: [name], message: `is needed with ${key}` });
      }
    }
  });

const neededWith = [
  ["SUPPLY_API_KEY", "SUPPLY_API_URL"],
  ["SMS_API_KEY", "SMS_PROVIDER"],
  ["SMS_API_KEY", "SMS_SENDER_ID"],
  ["RESEND_API_KEY", "EMAIL_FROM"],
] as const;

export const settingNames: readonly string[] = Object.keys(settingsSchema.shape);

export type Settings = z.output<typeof settingsSchema>;

/** Throws a message that names each missing or bad setting, and never its value. */
export function readSettings(env: object): Settings {
  const parsed = settingsSchema.safeParse(env);
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.map(({ path, message }) => `${path.join(".")} ${message}`);
  throw new Error(`The shop's settings need fixing: ${problems.join("; ")}.`);
}
