import { eq } from "drizzle-orm";
import { read, type Shop } from "#domain/kernel";
import { botIdentity, chatBuying, knownUsername, telegramPort } from "#domain/messaging/telegram";
import { adminsOnly, isAdmin, type User } from "#domain/people/accounts";
import { shopInfo } from "#domain/people/shop-settings";
import { chatLinks } from "#tables/messaging/telegram";
import { ok, type Result } from "#values/result";
import { mutedAlerts } from "../tables";
import { type AlertChoice, toChoices } from "./recipients";

export interface BotOverview {
  hasBot: boolean;
  /** Null until Telegram has accepted the token. */
  username: string | null;
  /** This admin's own. */
  chat: { name: string; isBlocked: boolean } | null;
  choices: AlertChoice[];
  channel: string;
  isBuyingOn: boolean;
}

export async function getBotOverview(shop: Shop, admin: User): Promise<Result<BotOverview>> {
  if (!isAdmin(admin)) return adminsOnly;
  const { db } = shop;
  const { identity, chats, muted, info, buying } = await read(db, {
    identity: botIdentity.query(db),
    chats: db
      .select({ name: chatLinks.name, isBlocked: chatLinks.isBlocked })
      .from(chatLinks)
      .where(eq(chatLinks.userId, admin.id)),
    muted: db.select().from(mutedAlerts).where(eq(mutedAlerts.adminId, admin.id)),
    info: shopInfo.query(db),
    buying: chatBuying.query(db),
  });
  return ok({
    hasBot: Boolean(telegramPort.of(shop)),
    username: knownUsername(shop, botIdentity.from(identity)),
    chat: chats[0] ?? null,
    choices: toChoices(admin, muted),
    channel: shopInfo.from(info).telegramChannel,
    isBuyingOn: chatBuying.from(buying).isOn,
  });
}
