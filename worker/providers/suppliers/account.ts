import { createHash } from "node:crypto";
import type { ServiceAccount } from "#domain/kernel";

/** The settings of a supplier that signs its webhooks, and at which the shop's references need a prefix. */
export interface SignedAccount extends ServiceAccount {
  webhookSecret?: string | undefined;
  /** Any lasting secret of this shop's. */
  shopSecret: string;
}

/** Sets this shop's references apart from other shops' at that supplier. */
export function shopPrefix(supplier: string, shopSecret: string): string {
  return `${createHash("sha256").update(`${supplier}:${shopSecret}`).digest("hex").slice(0, 8)}-`;
}
