import { z } from "@hono/zod-openapi";
import { momoPayees, type ShopInfo } from "#domain/people/shop-settings";
import { toCedis } from "#values/money";
import { dataNetworks } from "#values/networks";

export const extraJson = z
  .object({
    noticeContent: z.string().describe("Plain text. Empty when there is no notice."),
    momoPhoneNumber: z.string(),
    momoAccountName: z.string(),
    momoAccounts: z
      .array(z.object({ network: z.enum(dataNetworks), phone: z.string(), name: z.string() }))
      .describe("At most one for each network. The first is the one in `momoPhoneNumber`."),
    minTopUp: z.number().describe("In cedis."),
    cardFeePercent: z.number(),
  })
  .openapi("ExtraInformation");

export function toExtraJson(info: ShopInfo): z.input<typeof extraJson> {
  const { notice, momoPhoneNumber, momoAccountName } = info;
  return {
    noticeContent: notice,
    momoPhoneNumber,
    momoAccountName,
    momoAccounts: momoPayees(info),
    minTopUp: toCedis(info.minTopUpPesewas),
    cardFeePercent: info.cardFeeBasisPoints / 100,
  };
}
