import { and, eq, isNull, sql } from "drizzle-orm";
import { commit } from "#domain/kernel/database/transaction";
import type { Shop } from "#domain/kernel/shop";
import { touchAlerts } from "#domain/office/inbox/alerts/redraw";
import { alerts } from "#domain/office/inbox/tables";
import { momoMessages, momoOutcomes } from "./tables";

/** A payment leaves the review list in many ways, so its alerts are brought up to date by looking. */
export async function settleReviewAlerts(shop: Shop): Promise<void> {
  if (!shop.services.telegram) return;
  const { db } = shop;
  const isShownOpen = and(sql`is_settled = 0 and version = shown_version`, eq(alerts.kind, "momo"));
  const left = await db
    .selectDistinct({ subject: alerts.subject, actorId: momoOutcomes.actorId })
    .from(alerts)
    .crossJoin(momoMessages)
    .leftJoin(momoOutcomes, eq(momoOutcomes.messageId, momoMessages.id))
    .where(and(isShownOpen, eq(momoMessages.fingerprint, alerts.subject), isNull(momoMessages.reason)))
    .limit(50);
  await commit(
    db,
    left.flatMap(({ subject, actorId }) => touchAlerts(shop, actorId, [subject])),
  );
}
