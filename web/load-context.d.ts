import type { Shop } from "#domain/core/shop";

declare module "@remix-run/cloudflare" {
  interface AppLoadContext {
    shop: Shop;
    requestId: string;
  }
}
