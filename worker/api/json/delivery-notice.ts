import { z } from "@hono/zod-openapi";
import { deliveryStates, type NetworkNotice } from "#domain/fulfilment/delivery-times";

export const deliveryNoticeJson = z
  .object({
    state: z.enum(deliveryStates).describe("Orders are taken in every state. While `paused`, they wait."),
    usualMinutes: z.int().nullable().describe("Rounded, and 0 for under a minute. Null unless `usual`."),
    message: z.string().describe("To show before paying."),
  })
  .optional()
  .describe(
    "From the shop's recent orders. Left out when too little is known, and while the shop is closed.",
  );

export function toDeliveryNoticeJson(notice: NetworkNotice | null): z.input<typeof deliveryNoticeJson> {
  if (!notice) return undefined;
  const { state, usualMinutes, message } = notice;
  return { state, usualMinutes, message };
}
