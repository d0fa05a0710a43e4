import { z } from "zod";
import {
  type Decision,
  type DeclinePreview,
  decideTopUp,
  declineTopUps,
  previewDecline,
} from "#domain/money/top-ups";
import { approveTopUp, getTopUpEvidence, type TopUpEvidence } from "#domain/office/top-up-approval";
import { decidesTopUps } from "#domain/people/accounts";
import { formatCedis } from "#values/money";
import { mapOk, type Result } from "#values/result";
import { plural } from "#values/text";
import type { Flash } from "../../http/flash.server";
import { chosen } from "../../http/list-query.server";
import { valueOrErrorPage } from "../../http/refusal.server";
import type { AdminPost, AdminVisit } from "../../http/route.server";
import { bulkReport, skippedField } from "../lists/bulk-report.server";

const DECISIONS = ["approved", "declined"] as const;

type Dialogs = {
  deciding: { decision: Decision["status"]; evidence: TopUpEvidence } | null;
  declining: DeclinePreview | null;
};

/**
 * `?decision=&reference=` opens the dialog for one top-up. To decline many, the URL has a `decline=` for
 * each, or `declineAllOf=` with a user's id.
 */
export async function loadDecisionDialogs({ shop, admin, url }: AdminVisit): Promise<Dialogs> {
  if (!decidesTopUps(admin)) return { deciding: null, declining: null };
  const params = url.searchParams;
  const decision = chosen(url, "decision", DECISIONS);
  if (decision) {
    const evidence = valueOrErrorPage(await getTopUpEvidence(shop, admin, params.get("reference") ?? ""));
    return { deciding: { decision, evidence }, declining: null };
  }
  const [userId, references] = [params.get("declineAllOf"), params.getAll("decline")];
  if (!userId && references.length === 0) return { deciding: null, declining: null };
  const preview = await previewDecline(shop, admin, userId ? { userId } : { references });
  return { deciding: null, declining: valueOrErrorPage(preview) };
}

const shared = { reason: z.string().optional(), idempotencyKey: z.string() };
export const decisionSchema = z.discriminatedUnion("intent", [
  z.object({
    intent: z.literal("decide"),
    reference: z.string(),
    status: z.enum(DECISIONS),
    amount: z.string().optional(),
    force: z.string().optional(),
    ...shared,
  }),
  z.object({ intent: z.literal("decline"), topUp: z.array(z.string()), skipped: skippedField, ...shared }),
]);

export async function runDecision(post: AdminPost<typeof decisionSchema>): Promise<Result<Flash>> {
  const { shop, admin, input } = post;
  const { reason, idempotencyKey } = input;
  if (input.intent === "decline") {
    const done = await declineTopUps(shop, admin, { references: input.topUp, reason, idempotencyKey });
    return mapOk(done, ({ declined, skipped }) =>
      bulkReport(`${plural(declined.length, "top-up")} declined.`, [...input.skipped, ...skipped]),
    );
  }
  const { reference, status, amount, force } = input;
  const done =
    status === "approved"
      ? await approveTopUp(shop, admin, reference, { amount, force: force !== undefined, idempotencyKey })
      : await decideTopUp(shop, admin, reference, { status, reason, idempotencyKey });
  return mapOk(done, ({ topUp }) => {
    const credit =
      status === "approved" ? ` ${formatCedis(topUp.amountPesewas)} went to ${topUp.username}.` : "";
    return {
      tone: "success",
      text: `Request ${status} successfully. Reference ${topUp.reference}.${credit}`,
    };
  });
}
