import type { Shop } from "#domain/kernel";
import { parseEmail, type User } from "#domain/people/accounts";
import { parseLink } from "#values/links";
import { parsePhone } from "#values/phone";
import { allOk, invalid, mapOk, ok, type Result } from "#values/result";
import { cleanLine, parseText } from "#values/text";
import { maxAccountNameLength, momoPayees } from "./momo-payees";
import { type Saved, saveShopInfo } from "./save-shop-info";
import { getShopInfo, type ShopInfo } from "./shop-info";

/** The notice travels with every customer's page, so it is kept to a few paragraphs. */
export const maxNoticeLength = 2000;

/** An empty notice takes it down. */
export function setNotice(shop: Shop, admin: User, typed: string): Saved {
  const rule = { field: "noticeContent", label: "The notice", maxLength: maxNoticeLength };
  const fields = allOk({ notice: parseText(typed, { ...rule, optional: true, multiline: true }) });
  return saveShopInfo(shop, admin, fields, ({ notice }) =>
    notice ? "changed the notice" : "took the notice down",
  );
}

/**
 * Sets the main account. The number and the name are set or cleared together, because a payer checks the name
 * before sending. Clearing them removes every network's account.
 */
export async function setMomoDetails(
  shop: Shop,
  admin: User,
  typed: Pick<ShopInfo, "momoPhoneNumber" | "momoAccountName">,
): Saved {
  const optional = cleanLine(typed.momoPhoneNumber + typed.momoAccountName) === "";
  const main = allOk({
    momoPhoneNumber: optional ? ok("") : parsePhone(typed.momoPhoneNumber, "momoPhoneNumber"),
    momoAccountName: parseText(typed.momoAccountName, {
      field: "momoAccountName",
      label: "Momo Account Name",
      maxLength: maxAccountNameLength,
      optional,
    }),
  });
  const info = await getShopInfo(shop);
  // The list is saved again without the accounts that this replaces, or a later change would bring them back.
  const fields = mapOk(main, (account) => ({
    ...account,
    momoAccounts: info.momoAccounts.length > 0 ? momoPayees({ ...info, ...account }) : [],
  }));
  return saveShopInfo(shop, admin, fields, ({ momoPhoneNumber, momoAccountName }) =>
    optional
      ? "removed the mobile-money details"
      : `set the mobile-money details to ${momoPhoneNumber} (${momoAccountName})`,
  );
}

export function setShopName(shop: Shop, admin: User, typed: Pick<ShopInfo, "name" | "footerCredit">): Saved {
  const fields = allOk({
    name: parseText(typed.name, { field: "name", label: "Shop name", maxLength: 40 }),
    footerCredit: parseText(typed.footerCredit, {
      field: "footerCredit",
      label: "Footer credit",
      maxLength: 120,
      optional: true,
    }),
  });
  return saveShopInfo(
    shop,
    admin,
    fields,
    ({ name, footerCredit }) => `set the shop's name to "${name}" and its footer credit to "${footerCredit}"`,
  );
}

type Support = Pick<ShopInfo, Extract<keyof ShopInfo, `support${string}`>>;

export function setSupport(shop: Shop, admin: User, typed: Support): Saved {
  function unlessEmpty(
    field: keyof Support,
    parse: (text: string, field: string) => Result<string>,
  ): Result<string> {
    const parsed = cleanLine(typed[field]) === "" ? ok("") : parse(typed[field], field);
    return parsed.ok ? parsed : invalid(field, parsed.message);
  }
  const fields = allOk({
    supportChatUrl: unlessEmpty("supportChatUrl", parseLink),
    supportEmail: unlessEmpty("supportEmail", parseEmail),
    supportChannelUrl: unlessEmpty("supportChannelUrl", parseLink),
    supportPhone: unlessEmpty("supportPhone", parsePhone),
  });
  return saveShopInfo(
    shop,
    admin,
    fields,
    (entries) => `set the support entries to ${Object.values(entries).filter(Boolean).join(", ") || "none"}`,
  );
}

/** Takes a public channel's name or link. An empty one removes it. */
export function setTelegramChannel(shop: Shop, admin: User, typed: string): Saved {
  const text = cleanLine(typed);
  const name = /^(?:(?:https?:\/\/)?(?:www\.)?(?:t|telegram)\.me\/(?:s\/)?)?@?([a-z]\w{3,31})\/?$/i.exec(
    text,
  )?.[1];
  const fields =
    name || text === ""
      ? ok({ telegramChannel: name ? `@${name}` : "" })
      : invalid("telegramChannel", "Give a public channel's name, such as @myshop, or its t.me link.");
  return saveShopInfo(
    shop,
    admin,
    fields,
    ({ telegramChannel }) => `set the Telegram channel to ${telegramChannel || "none"}`,
  );
}
