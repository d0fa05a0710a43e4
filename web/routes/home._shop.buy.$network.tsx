import { type ActionFunctionArgs, data, type LoaderFunctionArgs } from "@remix-run/cloudflare";
import { type ShouldRevalidateFunction, useLoaderData, useOutletContext } from "@remix-run/react";
import type { ReactElement } from "react";
import { z } from "zod";
import { placeOrders } from "#domain/orders/place-orders";
import { quoteOrder } from "#domain/orders/quote";
import { getRecentReceivers } from "#domain/orders/recent-receivers";
import { checkOutOrder } from "#domain/payments/start-checkout";
import { afa, type DataNetwork, findNetwork } from "#values/networks";
import { refusalStatus } from "#values/result";
import { parseForm, toFailure } from "../form.server";
import { requireUser } from "../session.server";
import { afterCheckout } from "../shop/after-checkout.server";
import { afterPurchase } from "../shop/after-purchase.server";
import { ConfirmStep } from "../shop/confirm-step";
import { OfferStep } from "../shop/offer-step";
import type { ShelfProduct } from "../shop/product-card";
import { Dialog } from "../ui/dialog";

/** Both steps are addresses (`?offer=&receiver=`, then `&step=confirm`), so Back and reload keep the order. */
export async function loader(args: LoaderFunctionArgs) {
  const user = await requireUser(args);
  const network = networkOf(args.params.network);
  const params = new URL(args.request.url).searchParams;
  const typed = { offer: params.get("offer") ?? "", receiver: params.get("receiver") ?? "" };
  const wantsCard = params.get("step") === "confirm-card";
  if (params.get("step") !== "confirm" && !wantsCard) {
    const recent = await getRecentReceivers(args.context.shop, user, network);
    return { network, typed, wantsCard, recent, quote: null, failure: null };
  }

  const quote = await quoteOrder(args.context.shop, user, { network, ...typed });
  return {
    network,
    typed,
    wantsCard,
    recent: [] as string[],
    quote: quote.ok ? quote.value : null,
    failure: quote.ok ? null : toFailure(quote, typed),
  };
}

export async function action(args: ActionFunctionArgs) {
  const { request, context, params } = args;
  const user = await requireUser(args);
  const text = z.string();
  const form = await parseForm(
    request,
    z.object({
      offer: text,
      receiver: text,
      total: text,
      idempotencyKey: text,
      step: z.enum(["pay", "checkout"]).default("pay"),
      scripts: text.optional(),
    }),
  );
  if (!form.ok) return form.refused;

  const { offer, receiver, total, idempotencyKey } = form.input;
  const { shop } = context;
  const line = { network: networkOf(params.network), offer, receiver };
  const terms = { expectedTotal: total, idempotencyKey };
  if (form.input.step === "checkout")
    return afterCheckout(shop, await checkOutOrder(shop, user, { line, ...terms }), form);
  return afterPurchase(
    shop,
    request,
    await placeOrders(shop, user, { lines: [line], ...terms }),
    form.refuse,
  );
}

/** Remix keeps the old data after a refusal, but a changed price or balance must be shown. */
export const shouldRevalidate: ShouldRevalidateFunction = ({ actionStatus, defaultShouldRevalidate }) =>
  actionStatus === refusalStatus.price_changed ||
  actionStatus === refusalStatus.insufficient_balance ||
  defaultShouldRevalidate;

function networkOf(slug = ""): DataNetwork {
  const network = findNetwork(slug);
  if (!network || network === afa) throw data("There is no such network.", 404);
  return network;
}

export default function Buy(): ReactElement {
  const { network, typed, wantsCard, recent, quote, failure } = useLoaderData<typeof loader>();
  const offers =
    useOutletContext<ShelfProduct[]>().find((product) => product.network === network)?.offers ?? [];
  return (
    <Dialog title={quote ? "Confirm purchase" : "BUY HERE"} close="/home">
      {quote ? (
        <ConfirmStep key={`${quote.offer} ${quote.receiver}`} quote={quote} wantsCard={wantsCard} />
      ) : (
        <OfferStep network={network} offers={offers} typed={typed} recent={recent} failure={failure} />
      )}
    </Dialog>
  );
}
