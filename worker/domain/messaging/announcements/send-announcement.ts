import { eq, sql } from "drizzle-orm";
import { auditWrite, newId, type Shop, type Write } from "#domain/kernel";
import { changeOnce } from "#domain/kernel/idempotency";
import { smsPriceWrites } from "#domain/messaging/messages";
import { broadcastNews, broadcastWrite } from "#domain/messaging/notifications";
import { adminsOnly, isAdmin, type User, users } from "#domain/people/accounts";
import { type Audience, audiences } from "#values/announcements";
import { formatCedis } from "#values/money";
import { ok, type Result, refuse } from "#values/result";
import { plural } from "#values/text";
import { addresses, isInAudience } from "./audience";
import { mailingJobWrites } from "./jobs";
import { type Draft, type Quote, quoteDraft } from "./quote";
import { announcements, type Mailing, mailings, recipients } from "./tables";

/** A draft, with what its quote said when the admin agreed to it. */
export interface AgreedDraft extends Draft {
  costPesewas: number;
  sentBeforeAt?: number | undefined;
  idempotencyKey?: string | undefined;
}

type Receipt = { id: string; people: number };

/** Puts it in the app at once, and queues it for chats and SMS. It never costs more than was agreed. */
export async function sendAnnouncement(
  shop: Shop,
  admin: User,
  draft: AgreedDraft,
): Promise<Result<Receipt>> {
  if (!isAdmin(admin)) return adminsOnly;
  const { audience, idempotencyKey } = draft;
  const request = {
    actorId: admin.id,
    idempotencyKey,
    content: ["announce", audience, draft.text, draft.sms],
  };
  const sent = await changeOnce<Receipt>(shop, request, async () => {
    const quote = await quoteDraft(shop, draft);
    if (!quote.ok) return quote;
    const { people, sms, sentBeforeAt } = quote.value;
    // A reloaded page has a new key, so only this stops a second copy after a lost reply.
    if (sentBeforeAt !== null && sentBeforeAt !== draft.sentBeforeAt)
      return refuse("already_decided", "This message has been sent already, so it was not sent again.");
    if (sms && sms.costPesewas > draft.costPesewas)
      return refuse(
        "price_changed",
        `Nothing was sent, because the SMS now cost ${formatCedis(sms.costPesewas)}.`,
      );
    const id = newId(shop.random);
    const priceWrites = sms ? await smsPriceWrites(shop, admin, sms.perHundredPesewas) : [];
    const writes = [...priceWrites, ...announcementWrites(shop, admin, { id, audience }, quote.value)];
    return ok({ writes, receipt: { id, people } });
  });
  if (sent.ok) await shop.live.tellEveryone(broadcastNews.of([...audiences[audience].levels]));
  return sent;
}

type Named = { id: string; audience: Audience };

function announcementWrites(
  shop: Shop,
  admin: User,
  named: Named,
  { text, people, chats, sms }: Quote,
): Write[] {
  const createdAt = shop.now();
  const { label, levels } = audiences[named.audience];
  const bySms = sms ? `, also by SMS for ${formatCedis(sms.costPesewas)}` : "";
  return [
    shop.db.insert(announcements).values({ ...named, authorId: admin.id, text, people, createdAt }),
    broadcastWrite(shop, { cause: named.id, levels, detail: text, createdAt }),
    ...(chats > 0
      ? mailingWrites(shop, named, { channel: "chat", text, perHundredPesewas: 0, total: chats })
      : []),
    ...(sms
      ? mailingWrites(shop, named, {
          channel: "sms",
          text: sms.text,
          perHundredPesewas: sms.perHundredPesewas * sms.parts,
          total: people,
        })
      : []),
    auditWrite(
      shop,
      admin.id,
      `sent an announcement to ${label.toLowerCase()} (${plural(people, "user")})${bySms}`,
    ),
  ];
}

/** One statement lists the recipients, however many they are. It takes no more than were quoted. */
function mailingWrites(
  shop: Shop,
  { id: announcementId, audience }: Named,
  mailing: Pick<Mailing, "channel" | "text" | "perHundredPesewas" | "total">,
): Write[] {
  const { db } = shop;
  const [id, createdAt] = [newId(shop.random), shop.now()];
  return [
    db.insert(mailings).values({ ...mailing, id, announcementId, status: "sending", createdAt }),
    sql`insert into ${recipients} (mailing_id, user_id) select ${id}, id from ${users}
      where ${isInAudience(audience)} and ${addresses[mailing.channel]} is not null
      order by created_at limit ${mailing.total}`,
    db.update(mailings).set({ total: sql`changes()` }).where(eq(mailings.id, id)),
    ...mailingJobWrites(shop, mailing.channel),
  ];
}
