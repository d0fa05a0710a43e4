import { createHash } from "node:crypto";

/** Tells one key from another, and is safe to store. */
export function accountOf(key: string): string {
  return createHash("sha256").update(`account:${key}`).digest("hex").slice(0, 8);
}
