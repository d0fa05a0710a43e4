import { z } from "zod";
import { mayCarryKeys } from "#values/loopback";
import type { ObjectBindings } from "../worker/objects/stubs";
import { serviceSettings } from "./services";

export interface Env extends ObjectBindings {
  DB: D1Database;
  /** Closes the shop while it is set. It is kept outside the database, which a restore rewinds. */
  CLOSED_FOR_RESTORE?: string;
  API_CALLS: RateLimit;
  ACCOUNT_TRIES: RateLimit;
}

const withoutEndSlash = (url: string): string => url.replace(/\/+$/, "");

const serviceUrl = z
  .url({ error: "must be an address" })
  .refine(mayCarryKeys, "must be HTTPS, or HTTP on loopback")
  .transform(withoutEndSlash);

/** A pasted secret often brings a space or line break with it. An empty one is not set. */
const trimmed = (value: unknown): string | undefined =>
  (typeof value === "string" && value.trim()) || undefined;

const serviceSchemas = serviceSettings.map(
  ({ name, schema = name.endsWith("_URL") ? serviceUrl : z.string() }) =>
    [name, z.preprocess(trimmed, schema.optional())] as const,
);

export type Settings = { SHOP_URL: string; DATA_KEY: string } & Record<string, string | undefined>;

const settingsSchema = z
  .object({
    SHOP_URL: z
      .url({ protocol: /^https?$/, error: "must be the shop's address, such as https://shop.example" })
      .transform(withoutEndSlash),
    DATA_KEY: z.string({ error: "is missing" }).min(32, "must be a random text of at least 32 characters"),
    ...Object.fromEntries(serviceSchemas),
  })
  .superRefine((given: Settings, context) => {
    for (const { name, keyName, isNeededWithKey } of serviceSettings) {
      if (isNeededWithKey && given[keyName] && !given[name]) {
        context.addIssue({ code: "custom", path: [name], message: `is needed with ${keyName}` });
      }
    }
  });

export const settingNames: readonly string[] = Object.keys(settingsSchema.shape);

/** Throws a message that names each missing or bad setting, and never its value. */
export function readSettings(env: object): Settings {
  const parsed = settingsSchema.safeParse(env);
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.map(({ path, message }) => `${path.join(".")} ${message}`);
  throw new Error(`The shop's settings need fixing: ${problems.join("; ")}.`);
}
