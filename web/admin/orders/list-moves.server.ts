// The steps of the Orders page, for one row, those ticked or a whole list.
import { z } from "zod";
import {
  applyMove,
  type DeliveryMovePreview,
  giveBack,
  previewDeliveryMove,
  previewGiveBack,
} from "#domain/fulfilment/delivery";
import type { MovePreview, ShownMove } from "#domain/selling/orders";
import { ok, type Result } from "#values/result";
import { plural } from "#values/text";
import type { Flash } from "../../http/flash.server";
import { chosen } from "../../http/list-query.server";
import { valueOrErrorPage } from "../../http/refusal.server";
import type { AdminPost, AdminVisit } from "../../http/route.server";
import { bulkReport, skippedField } from "../lists/bulk-report.server";
import {
  describeMoved,
  MOVE_STATUSES,
  type MoveStatus,
  type SkippedRow,
  wordMoveRefusal,
} from "./order-moves";

type Question =
  | ({ status: MoveStatus; references: string[] } & DeliveryMovePreview)
  | ({ status: "give_back" } & MovePreview);

const shared = { skipped: skippedField, idempotencyKey: z.string() };

export const listMoveSchema = z.discriminatedUnion("intent", [
  z.object({
    intent: z.undefined().optional(),
    move: z.enum(MOVE_STATUSES),
    order: z.array(z.string()),
    reason: z.string().optional(),
    ...shared,
  }),
  z.object({ intent: z.literal("give_back"), taken: z.array(z.string()), ...shared }),
]);

/**
 * `?move=` with an `order=` for each order opens the confirmation, so new orders cannot change the selection.
 * With a `lot=` and no orders, it selects the lot's next orders that can make that move.
 */
export async function readQuestion({ shop, admin, url }: AdminVisit): Promise<Question | null> {
  const status = chosen(url, "move", [...MOVE_STATUSES, "give_back"]);
  const lot = url.searchParams.get("lot");
  const ticked = [...new Set(url.searchParams.getAll("order"))];
  const choice = ticked.length > 0 ? { references: ticked } : lot && { lot };
  if (!status || !choice) return null;
  if (status === "give_back")
    return { status, ...valueOrErrorPage(await previewGiveBack(shop, admin, choice)) };
  const preview = valueOrErrorPage(await previewDeliveryMove(shop, admin, choice, status));
  const references = ticked.length > 0 ? ticked : preview.movable.map(({ reference }) => reference);
  return { status, references, ...preview };
}

export async function runListMove({
  shop,
  admin,
  input,
}: AdminPost<typeof listMoveSchema>): Promise<Result<Flash>> {
  const { skipped, idempotencyKey } = input;
  if (input.intent === "give_back") {
    return report(
      await giveBack(shop, admin, input.taken, idempotencyKey),
      "given back to the route",
      skipped,
    );
  }
  const { move: status, order: references, reason } = input;
  const moved = await applyMove(shop, admin, references, { status, reason, idempotencyKey });
  const reported = report(moved, describeMoved(status, moved.ok ? moved.value.moved : []), skipped);
  return reported.ok ? reported : wordMoveRefusal(reported);
}

/** A step for a single order either succeeds or is refused. One for several reports those that it skipped. */
function report(outcome: Result<ShownMove>, done: string, skippedBefore: SkippedRow[]): Result<Flash> {
  if (!outcome.ok) return outcome;
  const { moved, skipped } = outcome.value;
  if (moved.length + skipped.length + skippedBefore.length > 1) {
    return ok(bulkReport(`${plural(moved.length, "order")} ${done}.`, [...skippedBefore, ...skipped]));
  }
  return skipped[0]?.refusal ?? ok(bulkReport(`Order ${moved[0]?.reference} ${done}.`, []));
}
