import { type ActionFunctionArgs, type LoaderFunctionArgs, redirect } from "@remix-run/cloudflare";
import { useLoaderData, useOutletContext } from "@remix-run/react";
import type { ReactElement } from "react";
import { z } from "zod";
import type { User } from "#domain/accounts/user";
import { newId } from "#domain/core/random";
import type { Shop } from "#domain/core/shop";
import { afaLine, parseAfaDetails } from "#domain/orders/afa-line";
import { type Quote, quoteOrder } from "#domain/orders/quote";
import { afaDraftMinutes } from "#values/identity";
import { afa } from "#values/networks";
import { type Result, refuse } from "#values/result";
import { requireKey } from "../address-key.server";
import { parseForm, type Refused } from "../form.server";
import { requireUser } from "../session.server";
import { type AfaDraft, afaDraftCookie } from "../shop/afa-draft.server";
import { AfaFields } from "../shop/afa-fields";
import { AfaReview } from "../shop/afa-review";
import { AlreadyPlaced, StartedCheckout } from "../shop/earlier-purchase";
import { buyPath } from "../shop/network-look";
import type { ShelfProduct } from "../shop/product-card";
import { findEarlier, payForLine } from "../shop/purchase.server";
import { Dialog } from "../ui/dialog";
import { Message } from "../ui/message";

export { shouldRevalidate } from "../shop/revalidate-purchase";

/** Both steps are addresses: `?key=`, and then `&step=review`. */
export async function loader(args: LoaderFunctionArgs) {
  const { shop } = args.context;
  const user = await requireUser(args);
  const key = requireKey(args);
  const draft = afaDraftCookie(args, user, key).read();
  const step = new URL(args.request.url).searchParams.get("step");
  const [earlier, quote] = await Promise.all([
    findEarlier(shop, user, key),
    step?.startsWith("review") ? quoteDraft(shop, user, draft) : null,
  ]);
  return { key, draft, earlier, quote, wantsCard: step === "review-card" };
}

async function quoteDraft(shop: Shop, user: User, draft: AfaDraft | null): Promise<Result<Quote>> {
  if (!draft) {
    const message = `These details are kept for only ${afaDraftMinutes} minutes. Please enter them again.`;
    return refuse("link_expired", message);
  }
  const line = afaLine(shop, draft);
  return line.ok ? quoteOrder(shop, user, line.value) : line;
}

const text = z.string();
const schema = z.object({
  step: z.enum(["edit", "review", "review-card", "pay", "checkout"]),
  scripts: text.optional(),
  offer: text,
  name: text,
  phone: text,
  card: text,
  dob: text,
  location: text,
  total: text.default(""),
  idempotencyKey: text,
});

export async function action(args: ActionFunctionArgs): Promise<Refused | Response> {
  const { shop } = args.context;
  const user = await requireUser(args);
  const form = await parseForm(args.request, schema);
  if (!form.ok) return form.refused;
  const { step, offer, idempotencyKey } = form.input;
  const details = parseAfaDetails(form.input, shop.now());
  if (!details.ok) return form.refuse(details);
  const draft = { offer, details: details.value };
  const cookie = afaDraftCookie(args, user, idempotencyKey);

  if (step !== "pay" && step !== "checkout") {
    // A checkout is for the details that it began with, so corrected ones are a new purchase.
    const isCorrected = JSON.stringify(cookie.read()) !== JSON.stringify(draft);
    const isNew = isCorrected && (await findEarlier(shop, user, idempotencyKey)).checkout;
    const key = isNew ? newId(shop.random) : idempotencyKey;
    const headers = { "Set-Cookie": afaDraftCookie(args, user, key).write(draft) };
    return redirect(`${buyPath(afa)}?${new URLSearchParams({ key, step })}`, { status: 303, headers });
  }
  const line = afaLine(shop, draft);
  if (!line.ok) return form.refuse(line);
  const answer = await payForLine(args, user, line.value, form);
  if (answer instanceof Response && step === "pay") answer.headers.append("Set-Cookie", cookie.clear());
  return answer;
}

export default function BuyAfa(): ReactElement {
  const { key, draft, earlier, quote, wantsCard } = useLoaderData<typeof loader>();
  const offers = useOutletContext<ShelfProduct[]>().find(({ network }) => network === afa)?.offers ?? [];
  if (earlier.order) return <AlreadyPlaced order={earlier.order} />;
  if (draft && quote?.ok) {
    return (
      <Dialog key="review" title="Confirm purchase" close="/home">
        <StartedCheckout checkout={earlier.checkout} />
        <AfaReview quote={quote.value} details={draft.details} wantsCard={wantsCard} />
      </Dialog>
    );
  }
  return (
    <Dialog key={key} title="BUY HERE" close="/home">
      {offers.length === 0 ? (
        <Message tone="warning">{`${afa} is out of stock. Please check again later.`}</Message>
      ) : (
        <AfaFields offers={offers} draft={draft} problem={quote && !quote.ok ? quote.message : null} />
      )}
    </Dialog>
  );
}
