import { and, eq, getTableColumns, inArray } from "drizzle-orm";
import { keyset, onPage, read, type Shop } from "#domain/kernel";
import { smsPort, smsPrice } from "#domain/messaging/messages";
import { adminsOnly, isAdmin, type User, users } from "#domain/people/accounts";
import { maxFailuresShown } from "#values/announcements";
import type { Page, PageRequest } from "#values/page";
import { ok, type Result } from "#values/result";
import { announcements, type Mailing, mailings, recipients } from "./tables";

export type Announcement = typeof announcements.$inferSelect & {
  author: string | null;
  mailings: Omit<Mailing, "text">[];
};
export type FailedRecipient = { userId: string; username: string; phone: string; problem: string };

interface Announcements {
  page: Page<Announcement>;
  /** The first failures of the mailing that was asked about. */
  failures: FailedRecipient[];
  hasSms: boolean;
  smsPerHundredPesewas: number;
}

/** What has been sent, newest first, and what the next one needs. */
export async function getAnnouncements(
  shop: Shop,
  admin: User,
  request: PageRequest,
  failedMailingId = "",
): Promise<Result<Announcements>> {
  if (!isAdmin(admin)) return adminsOnly;
  const { db } = shop;
  const paging = keyset(announcements, request);
  if (!paging.ok) return paging;
  const page = paging.value;
  const { text: _text, ...mailingColumns } = getTableColumns(mailings);
  const shown = db
    .select({ id: announcements.id })
    .from(announcements)
    .where(page.where)
    .orderBy(...page.orderBy)
    .limit(page.limit);
  const { rows, all, failures, price } = await read(db, {
    rows: onPage(
      db
        .select({ ...getTableColumns(announcements), author: users.username })
        .from(announcements)
        .leftJoin(users, eq(users.id, announcements.authorId)),
      page.where,
      page,
    ),
    all: db.select(mailingColumns).from(mailings).where(inArray(mailings.announcementId, shown)),
    failures: db
      .select({ userId: users.id, username: users.username, phone: users.phone, problem: recipients.problem })
      .from(recipients)
      .innerJoin(users, eq(users.id, recipients.userId))
      .where(and(eq(recipients.mailingId, failedMailingId), eq(recipients.state, "failed")))
      .limit(maxFailuresShown),
    price: smsPrice.query(db),
  });
  const listed = rows.map((row) => ({
    ...row,
    mailings: all.filter((one) => one.announcementId === row.id),
  }));
  return ok({
    page: page.toPage(listed),
    failures,
    hasSms: Boolean(smsPort.of(shop)),
    smsPerHundredPesewas: smsPrice.from(price).perHundredPesewas,
  });
}
