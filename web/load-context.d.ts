import type { Shop } from "#domain/kernel";
import type { Refusal } from "#values/result";

declare module "@remix-run/cloudflare" {
  interface AppLoadContext {
    shop: Shop;
    requestId: string;
    /** The caller's IP address, for limits. Undefined on this computer. */
    address?: string | undefined;
    /** Counts a sign-in, registration or reset against the address that it came from. */
    refuseFlood(): Promise<Refusal | undefined>;
  }
}
