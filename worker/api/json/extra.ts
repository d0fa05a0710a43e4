import { z } from "@hono/zod-openapi";
import type { ShopInfo } from "#domain/people/shop-settings";

export const extraJson = z
  .object({
    noticeContent: z.string().describe("Plain text. Empty when there is no notice."),
    momoPhoneNumber: z.string(),
    momoAccountName: z.string(),
  })
  .openapi("ExtraInformation");

export function toExtraJson(info: ShopInfo): z.input<typeof extraJson> {
  const { notice, momoPhoneNumber, momoAccountName } = info;
  return { noticeContent: notice, momoPhoneNumber, momoAccountName };
}
