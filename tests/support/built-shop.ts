import { test as base } from "vitest";
import type { LocalShop } from "../../cli/local/start-shop";
import { withTemporaryShop } from "./temporary-shop";

/** Offers `shop`, the built shop on loopback. One worker's tests share it, so each makes its own people. */
export const test = base.extend<{ shop: LocalShop }>({
  // biome-ignore lint/correctness/noEmptyPattern: Vitest reads a fixture's needs from this pattern
  shop: [({}, use) => withTemporaryShop({}, use), { scope: "worker" }],
});
