import { and, eq } from "drizzle-orm";
import { among, commit, insertRows, read, type Shop } from "#domain/kernel";
import { botIdentity, chatBuying, knownUsername, telegramPort } from "#domain/messaging/telegram";
import { adminsOnly, handlesOrders, isAdmin, type User, userColumns, users } from "#domain/people/accounts";
import { shopInfo } from "#domain/people/shop-settings";
import { chatLinks } from "#tables/messaging/telegram";
import { ok, type Result } from "#values/result";
import { mutedAlerts } from "../tables";
import { type AlertKind, alertKinds, kindsFor } from "./kinds";

export interface Recipient {
  admin: User;
  chatId: number;
  /** The kinds that they may get and have not turned off. */
  kinds: AlertKind[];
}

interface AlertChoice {
  kind: AlertKind;
  label: string;
  isOn: boolean;
}

/** The admins whom the bot can write to now. */
export async function listRecipients({ db }: Shop): Promise<Recipient[]> {
  const { linked, muted } = await read(db, {
    linked: db
      .select({ admin: userColumns, chatId: chatLinks.chatId })
      .from(users)
      .crossJoin(chatLinks)
      .where(and(eq(users.level, "Admin"), eq(chatLinks.userId, users.id), eq(chatLinks.isBlocked, false))),
    muted: db.select().from(mutedAlerts),
  });
  return linked
    .filter(({ admin }) => handlesOrders(admin))
    .map(({ admin, chatId }) => {
      const own = muted.filter(({ adminId }) => adminId === admin.id);
      return { admin, chatId, kinds: toChoices(admin, own).flatMap(({ kind, isOn }) => (isOn ? kind : [])) };
    });
}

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

/** Turns the kinds named on or off, leaves the others, and gives all of this admin's choices. */
export async function chooseAlerts(
  { db }: Shop,
  admin: User,
  changes: Readonly<Record<string, boolean>>,
): Promise<Result<AlertChoice[]>> {
  if (!handlesOrders(admin)) return adminsOnly;
  const turned = (isOn: boolean): AlertKind[] => kindsFor(admin).filter((kind) => changes[kind] === isOn);
  const own = eq(mutedAlerts.adminId, admin.id);
  const off = turned(false).map((kind) => ({ adminId: admin.id, kind }));
  const writes = [
    db.delete(mutedAlerts).where(and(own, among(mutedAlerts.kind, turned(true)))),
    ...insertRows(mutedAlerts, off, "on conflict do nothing"),
  ];
  const { muted } = await commit(db, writes, { muted: db.select().from(mutedAlerts).where(own) });
  return ok(toChoices(admin, muted));
}

function toChoices(admin: User, muted: readonly { kind: AlertKind }[]): AlertChoice[] {
  return kindsFor(admin).map((kind) => ({
    kind,
    label: alertKinds[kind].label,
    isOn: !muted.some((row) => row.kind === kind),
  }));
}
