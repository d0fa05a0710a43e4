import { type SQL, sql } from "drizzle-orm";
import type { Write } from "#domain/kernel/database/transaction";
import { jobWrites } from "#domain/kernel/outbox/enqueue";
import type { Shop } from "#domain/kernel/shop";
import { lotsOf, type OrdersChange } from "#domain/selling/orders/steps";
import { redraw, touchAlerts } from "./alerts/redraw";
import { incidentAlertJob } from "./jobs";

type Acted<Fields> = Fields & { actorId: string | null };

export function openIncidentAlerts(shop: Shop, subjects: readonly string[]): Write[] {
  return jobWrites(shop, incidentAlertJob, subjects);
}

export function refreshIncidentAlerts(
  shop: Shop,
  { actorId, subjects, kinds }: Acted<{ subjects: readonly string[]; kinds: readonly string[] }>,
): Write[] {
  return touchAlerts(shop, actorId, subjects, kinds);
}

export function refreshLotAlerts(shop: Shop, { actorId, steps }: OrdersChange): Write[] {
  return touchAlerts(shop, actorId, lotsOf(steps));
}

export function refreshTopUpAlerts(
  shop: Shop,
  { actorId, references }: Acted<{ references: string[] }>,
): Write[] {
  return touchAlerts(shop, actorId, references);
}

export function refreshProblemAlert(
  shop: Shop,
  { actorId, problemId }: Acted<{ problemId: string }>,
): Write[] {
  return touchAlerts(shop, actorId, [problemId]);
}

export function refreshRefundedProblemAlerts(shop: Shop, { actorId, notes }: Acted<{ notes: SQL }>): Write[] {
  if (!shop.services.telegram) return [];
  return redraw(shop, sql`is_settled = 0 and subject in (select problem_id from (${notes}))`, actorId);
}
