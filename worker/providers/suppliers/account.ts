import { createHash } from "node:crypto";
import type { ServiceAccount } from "#domain/kernel";

/** The settings of a supplier that signs its webhooks, and at which the shop's references need a prefix. */
export interface SignedAccount extends ServiceAccount {
  webhookSecret?: string | undefined;
  /** Any lasting secret of this shop's. */
  shopSecret: string;
}

/** Tells one key from another, and is safe to store. */
export function accountOf(key: string): string {
  return shortHash(`account:${key}`);
}

/** Sets this shop's references apart from other shops' at that supplier. */
export function shopPrefix(supplier: string, shopSecret: string): string {
  return `${shortHash(`${supplier}:${shopSecret}`)}-`;
}

function shortHash(text: string): string {
  return createHash("sha256").update(text).digest("hex").slice(0, 8);
}
