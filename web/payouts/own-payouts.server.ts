import { z } from "zod";
import { isKeySpent } from "#domain/kernel/idempotency";
import {
  cancelPayout,
  getPayoutTerms,
  listOwnPayouts,
  type OwnPayout,
  type PayoutDraft,
  type PayoutTerms,
  previewPayout,
  requestPayout,
} from "#domain/money/payouts";
import type { User } from "#domain/people/accounts";
import type { Page } from "#values/page";
import { describePayout, type PayoutStatus } from "#values/payouts";
import { mapOk, type Result } from "#values/result";
import { addressKey, requireKey } from "../forms/address-key.server";
import { type Failure, type FormValues, toFailure, typedValues } from "../forms/failure";
import { valueOrErrorPage } from "../http/refusal.server";
import type { Post, Visit } from "../http/route.server";

export type PayoutStep =
  | { name: "form"; terms: PayoutTerms; typed: FormValues; failure: Failure | null }
  | { name: "confirm"; draft: PayoutDraft }
  /** The address's key has been used, as after a reload or Back. */
  | { name: "done" };

/** The earnings' history is beneath it, and should stay in reach on a phone. */
const PAGE_SIZE = 3;

/** `?payouts=` is the cursor of the list. `?payout=new` opens the form, which leads to `?payout=confirm`. */
export async function loadOwnPayouts(
  visit: Visit & { user: User },
): Promise<{ page: Page<OwnPayout>; step: PayoutStep | null }> {
  const { shop, user, url } = visit;
  const [page, step] = await Promise.all([
    listOwnPayouts(shop, user, { size: PAGE_SIZE, cursor: url.searchParams.get("payouts") || undefined }),
    url.searchParams.has("payout") ? loadStep(visit) : null,
  ]);
  return { page: valueOrErrorPage(page), step };
}

async function loadStep(visit: Visit & { user: User }): Promise<PayoutStep> {
  const { shop, user, url } = visit;
  const typed = typedValues(url.searchParams);
  const { payout, amount = "", phone = "", network } = typed;
  const key = addressKey(visit);
  const [terms, draft, isAsked] = await Promise.all([
    getPayoutTerms(shop, user),
    payout === "confirm" ? previewPayout(shop, user, { amount, phone, network }) : null,
    key !== null && isKeySpent(shop, user.id, key),
  ]);
  if (isAsked) return { name: "done" };
  if (!draft?.ok) {
    return {
      name: "form",
      terms,
      typed: { phone: user.phone, ...typed },
      failure: draft && toFailure(draft, typed),
    };
  }
  requireKey(visit);
  return { name: "confirm", draft: draft.value };
}

const idempotencyKey = z.string();
export const ownPayoutSchema = z.discriminatedUnion("intent", [
  z.object({
    intent: z.literal("payout"),
    amount: z.string(),
    phone: z.string(),
    network: z.string(),
    password: z.string(),
    idempotencyKey,
  }),
  z.object({ intent: z.literal("cancelPayout"), reference: z.string(), idempotencyKey }),
]);

const OUTCOMES: Partial<Record<PayoutStatus, string>> = {
  pending: "is waiting for the shop to approve it.",
  cancelled: "is cancelled, and the money is back in your earnings.",
};

/** Returns the message for the page that follows. */
export async function runOwnPayout(
  post: Post<z.output<typeof ownPayoutSchema>> & { user: User },
): Promise<Result<string>> {
  const { shop, user, input } = post;
  const done =
    input.intent === "payout"
      ? await requestPayout(shop, user, input)
      : await cancelPayout(shop, user, input.reference, input);
  return mapOk(
    done,
    (payout) =>
      `Your payout of ${describePayout(payout)} ${OUTCOMES[payout.status] ?? "was already asked for."}`,
  );
}
