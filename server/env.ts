import { z } from "zod";
import type { ObjectBindings } from "../worker/objects/stubs";

export interface Env extends ObjectBindings {
  DB: D1Database;
}

const settingsSchema = z.object({
  SHOP_URL: z.url({
    protocol: /^https?$/,
    error: "must be the shop's address, such as https://shop.example",
  }),
  DATA_KEY: z.string({ error: "is missing" }).min(32, "must be a random text of at least 32 characters"),
});

export type Settings = z.output<typeof settingsSchema>;

/** Throws a message that names each missing or bad setting, and never its value. */
export function readSettings(env: Env): Settings {
  const parsed = settingsSchema.safeParse(env);
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.map(({ path, message }) => `${path.join(".")} ${message}`);
  throw new Error(`The shop's settings need fixing: ${problems.join("; ")}.`);
}
