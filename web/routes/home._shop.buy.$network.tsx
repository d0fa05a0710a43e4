import { data } from "@remix-run/cloudflare";
import { useLoaderData, useOutletContext } from "@remix-run/react";
import type { ReactElement } from "react";
import { z } from "zod";
import { quoteWithNumberCheck } from "#domain/fulfilment/number-check";
import { newId } from "#domain/kernel";
import { describeOrder, getRecentReceivers } from "#domain/selling/orders";
import { afa, type DataNetwork, findNetwork } from "#values/networks";
import { ConfirmStep } from "../buying/confirm-step";
import { AlreadyPlaced, StartedCheckout } from "../buying/earlier-purchase";
import { OfferStep } from "../buying/offer-step";
import type { ShelfProduct } from "../buying/product-card";
import { findEarlierPurchase, payForLine } from "../buying/purchase.server";
import { addressKey, requireKey, withNewKey } from "../forms/address-key.server";
import { toFailure } from "../forms/failure";
import { forUsers } from "../http/route.server";
import { promptSteps } from "../payments/start-prompt.server";
import { Dialog } from "../ui/dialog";

export { shouldRevalidate } from "../buying/revalidate-purchase";
export { clientAction } from "../forms/client-action";

/** Both steps are URLs (`?offer=&receiver=`, then `&key=&step=confirm`), so Back and reload lose nothing. */
export const loader = forUsers.loader(async (visit) => {
  const { shop, user, url, params } = visit;
  const network = networkOf(params.network);
  const query = url.searchParams;
  const typed = { offer: query.get("offer") ?? "", receiver: query.get("receiver") ?? "" };
  const wantsCard = query.get("step") === "confirm-card";
  const shared = { network, typed, wantsCard, recent: [] as string[], quote: null, failure: null };
  if (query.get("step") !== "confirm" && !wantsCard) {
    const key = addressKey(visit);
    const [earlier, recent] = await Promise.all([
      findEarlierPurchase(shop, user, key),
      getRecentReceivers(shop, user, network),
    ]);
    return { ...shared, key: key ?? newId(shop.random), earlier, recent };
  }

  const key = requireKey(visit);
  const [earlier, quote] = await Promise.all([
    findEarlierPurchase(shop, user, key),
    quoteWithNumberCheck(shop, user, { network, ...typed }),
  ]);
  if (!quote.ok) return { ...shared, key, earlier, failure: toFailure(quote, typed) };
  // Back can bring the first step out of a cache with a used key. Another bundle or number is a new purchase.
  const usedFor = earlier.order ? describeOrder(earlier.order) : earlier.checkout?.description;
  if (usedFor && usedFor !== describeOrder(quote.value)) throw withNewKey(visit);
  return { ...shared, key, earlier, quote: quote.value };
});

const text = z.string();
const schema = z.object({
  offer: text,
  receiver: text,
  total: text,
  fee: text.optional(),
  idempotencyKey: text,
  step: z.enum(["pay", "checkout", ...promptSteps]).default("pay"),
  payerPhone: text.optional(),
  scripts: text.optional(),
});

export const action = forUsers.action(schema, async (post) => {
  const { offer, receiver } = post.input;
  return payForLine(post, { network: networkOf(post.params.network), offer, receiver });
});

function networkOf(slug = ""): DataNetwork {
  const network = findNetwork(slug);
  if (!network || network === afa) throw data("There is no such network.", 404);
  return network;
}

export default function Buy(): ReactElement {
  const { network, typed, wantsCard, recent, quote, failure, key, earlier } = useLoaderData<typeof loader>();
  const offers =
    useOutletContext<ShelfProduct[]>().find((product) => product.network === network)?.offers ?? [];
  if (earlier.order) return <AlreadyPlaced order={earlier.order} />;
  return (
    <Dialog title={quote ? "Confirm purchase" : "BUY HERE"} close="/home">
      {quote ? (
        <>
          <StartedCheckout checkout={earlier.checkout} />
          <ConfirmStep
            key={`${quote.offer} ${quote.receiver}`}
            quote={quote}
            wantsCard={wantsCard}
            idempotencyKey={key}
          />
        </>
      ) : (
        <OfferStep
          network={network}
          offers={offers}
          typed={typed}
          recent={recent}
          failure={failure}
          idempotencyKey={key}
        />
      )}
    </Dialog>
  );
}
