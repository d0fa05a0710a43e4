import { z } from "@hono/zod-openapi";
import type { Closure } from "#domain/selling/hours";

export const closureJson = z
  .object({
    message: z.string().describe("To show before paying."),
    takesOrders: z.boolean().describe("True: orders wait for opening. False: they get `shop_closed`."),
    opensAt: z.string().nullable().describe("Null when the owner has closed it until further notice."),
  })
  .optional()
  .describe("Left out while the shop is open.");

export function toClosureJson(closure: Closure | null): z.input<typeof closureJson> {
  if (!closure) return undefined;
  return { ...closure, opensAt: closure.opensAt === null ? null : new Date(closure.opensAt).toISOString() };
}
