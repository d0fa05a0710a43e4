import type { ActionFunctionArgs } from "@remix-run/cloudflare";
import { useOutletContext } from "@remix-run/react";
import { type ComponentProps, type ReactElement, useState } from "react";
import { z } from "zod";
import { afaLine, parseAfaDetails } from "#domain/orders/afa-line";
import { placeOrders } from "#domain/orders/place-orders";
import { quoteOrder } from "#domain/orders/quote";
import { checkOutOrder } from "#domain/payments/start-checkout";
import { afa } from "#values/networks";
import { type Failure, type FormValues, isFailure } from "../failure";
import { parseForm, type Refused } from "../form.server";
import { requireUser } from "../session.server";
import { AFA_FIELDS, AfaFields } from "../shop/afa-fields";
import { AfaReview } from "../shop/afa-review";
import { afterCheckout } from "../shop/after-checkout.server";
import { afterPurchase } from "../shop/after-purchase.server";
import type { ShelfProduct } from "../shop/product-card";
import { Dialog } from "../ui/dialog";
import { Form } from "../ui/form";
import { Message } from "../ui/message";
import { useAnswer } from "../ui/use-answer";

type Step = { values: FormValues; review: ComponentProps<typeof AfaReview> | null };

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

/** Every step is a post of one form, so that nothing personal reaches an address, a history or a log. */
export async function action(args: ActionFunctionArgs): Promise<Step | Refused | Response> {
  const { shop } = args.context;
  const user = await requireUser(args);
  const form = await parseForm(args.request, schema);
  if (!form.ok) return form.refused;
  const { step, offer, total, idempotencyKey, scripts: _scripts, ...typed } = form.input;
  const values = { ...typed, offer };
  if (step === "edit") return { values, review: null };

  const details = parseAfaDetails(typed, shop.now());
  if (!details.ok) return form.refuse(details);
  const line = afaLine(shop, { offer, details: details.value });
  if (!line.ok) return form.refuse(line);
  const terms = { expectedTotal: total, idempotencyKey };
  if (step === "checkout")
    return afterCheckout(shop, await checkOutOrder(shop, user, { line: line.value, ...terms }), form);
  if (step === "pay") {
    const placed = await placeOrders(shop, user, { lines: [line.value], ...terms });
    return afterPurchase(shop, args.request, placed, form.refuse);
  }
  const quote = await quoteOrder(shop, user, line.value);
  if (!quote.ok) return form.refuse(quote);
  return {
    values,
    review: { quote: quote.value, details: details.value, wantsCard: step === "review-card" },
  };
}

export default function BuyAfa(): ReactElement {
  const offers = useOutletContext<ShelfProduct[]>().find(({ network }) => network === afa)?.offers ?? [];
  const answer = useAnswer<Step>();
  const review = useReview(answer);
  return (
    <Dialog title={review ? "Confirm purchase" : "BUY HERE"} close="/home">
      {offers.length === 0 ? (
        <Message tone="warning">{`${afa} is out of stock. Please check again later.`}</Message>
      ) : (
        <Form fields={AFA_FIELDS} movesMoney replace preventScrollReset>
          {review ? <AfaReview {...review} /> : <AfaFields offers={offers} typed={answer?.values ?? {}} />}
        </Form>
      )}
    </Dialog>
  );
}

/** The review stays when a payment's reply is lost, so that trying again is one tap on the same button. */
function useReview(answer: Step | Failure | undefined): Step["review"] {
  const [held, setHeld] = useState<Step["review"]>(null);
  const isLost = isFailure(answer) && answer.code === "connection_lost";
  const review = isLost ? held : answer && "review" in answer ? answer.review : null;
  if (review !== held) setHeld(review);
  return review;
}
