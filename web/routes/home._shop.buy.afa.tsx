import { redirect } from "@remix-run/cloudflare";
import { useLoaderData, useOutletContext } from "@remix-run/react";
import type { ReactElement } from "react";
import { z } from "zod";
import { newId, type Shop } from "#domain/kernel";
import type { User } from "#domain/people/accounts";
import { type AfaDetails, afaLine, parseAfaDetails, type Quote, quoteOrder } from "#domain/selling/orders";
import { formatDay } from "#values/dates";
import { afaDraftMinutes } from "#values/identity";
import { afa } from "#values/networks";
import { allOk, type Result, refuse } from "#values/result";
import { type AfaDraft, afaDraftCookie, fitsDraft } from "../buying/afa-draft.server";
import { AfaFields } from "../buying/afa-fields";
import { AfaReview } from "../buying/afa-review";
import { AlreadyPlaced, StartedCheckout } from "../buying/earlier-purchase";
import { buyPath } from "../buying/network-look";
import type { ShelfProduct } from "../buying/product-card";
import { findEarlierPurchase, payForLine } from "../buying/purchase.server";
import { requireKey } from "../forms/address-key.server";
import { toFailure } from "../forms/failure";
import { forUsers } from "../http/route.server";
import { promptSteps } from "../payments/start-prompt.server";
import { Dialog } from "../ui/dialog";
import { Message } from "../ui/message";

export { shouldRevalidate } from "../buying/revalidate-purchase";
export { clientAction } from "../forms/client-action";

/** Both steps are addresses: `?key=`, and then `&step=review`. */
export const loader = forUsers.loader(async (visit) => {
  const { shop, user, url } = visit;
  const key = requireKey(visit);
  const draft = afaDraftCookie(visit, key).read();
  const step = url.searchParams.get("step");
  const [earlier, review] = await Promise.all([
    findEarlierPurchase(shop, user, key),
    step?.startsWith("review") ? reviewDraft(shop, user, draft) : null,
  ]);
  const checked = review ?? (draft && parseAfaDetails(draft, shop.now()));
  return {
    key,
    earlier,
    typed: draft ?? {},
    review: review?.ok ? { ...review.value, wantsCard: step === "review-card" } : null,
    failure: checked && !checked.ok ? toFailure(checked, draft ?? {}) : null,
  };
});

async function reviewDraft(
  shop: Shop,
  user: User,
  draft: AfaDraft | null,
): Promise<Result<{ quote: Quote; details: AfaDetails }>> {
  if (!draft) {
    const message = `These details are kept for only ${afaDraftMinutes} minutes. Please enter them again.`;
    return refuse("link_expired", message);
  }
  const line = afaLine(shop, { offer: draft.offer, details: draft });
  if (!line.ok) return line;
  return allOk({
    quote: await quoteOrder(shop, user, line.value),
    details: parseAfaDetails(draft, shop.now()),
  });
}

const text = z.string();
const schema = z.object({
  step: z.enum(["edit", "review", "review-card", "pay", "checkout", ...promptSteps]),
  payerPhone: text.optional(),
  scripts: text.optional(),
  offer: text,
  name: text,
  phone: text,
  card: text,
  dob: text,
  location: text,
  total: text.default(""),
  fee: text.optional(),
  idempotencyKey: text,
});

export const action = forUsers.action(schema, async (post) => {
  const { shop, user, input } = post;
  const {
    step,
    idempotencyKey,
    scripts,
    total: _total,
    fee: _fee,
    payerPhone: _payerPhone,
    ...typed
  } = input;
  const cookie = afaDraftCookie(post, idempotencyKey);

  if (step === "edit" || step.startsWith("review")) {
    const details = parseAfaDetails(typed, shop.now());
    // Without scripts, bad input is stored and shown after a redirect, as Back cannot return to a POST.
    if (!details.ok && (scripts || !fitsDraft(typed))) return post.refuse(details);
    const draft = details.ok ? { ...typed, ...details.value, dob: formatDay(details.value.dob) } : typed;
    // A used key is never reused: another number, or details corrected after a checkout, get a new key.
    const { order, checkout } = await findEarlierPurchase(shop, user, idempotencyKey);
    const isNew = order
      ? order.receiver !== draft.phone
      : checkout && JSON.stringify(cookie.read()) !== JSON.stringify(draft);
    const key = isNew ? newId(shop.random) : idempotencyKey;
    const query = new URLSearchParams(details.ok ? { key, step } : { key });
    const headers = { "Set-Cookie": afaDraftCookie(post, key).write(draft) };
    return redirect(`${buyPath(afa)}?${query}`, { status: 303, headers });
  }
  const line = afaLine(shop, { offer: typed.offer, details: typed });
  if (!line.ok) return post.refuse(line);
  const answer = await payForLine(post, line.value);
  if (answer instanceof Response && step === "pay") answer.headers.append("Set-Cookie", cookie.clear());
  return answer;
});

export default function BuyAfa(): ReactElement {
  const { key, earlier, typed, review, failure } = useLoaderData<typeof loader>();
  const offers = useOutletContext<ShelfProduct[]>().find(({ network }) => network === afa)?.offers ?? [];
  if (earlier.order) return <AlreadyPlaced order={earlier.order} />;
  if (review) {
    return (
      <Dialog key="review" title="Confirm purchase" close="/home">
        <StartedCheckout checkout={earlier.checkout} />
        <AfaReview {...review} />
      </Dialog>
    );
  }
  return (
    <Dialog key={key} title="BUY HERE" close="/home">
      {offers.length === 0 ? (
        <Message tone="warning">{`${afa} is out of stock. Please check again later.`}</Message>
      ) : (
        <AfaFields offers={offers} typed={typed} failure={failure} />
      )}
    </Dialog>
  );
}
