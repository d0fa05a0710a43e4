import type { Shop } from "#domain/kernel";
import type { Refusal } from "#values/result";

declare module "@remix-run/cloudflare" {
  interface AppLoadContext {
    shop: Shop;
    requestId: string;
    /** Counts a sign-in, registration or reset against the address that it came from. */
    refuseFlood(): Promise<Refusal | undefined>;
  }
}
