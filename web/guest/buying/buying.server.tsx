// The buying page of the shop (`/buy`) or of a store (`/s/<slug>`). `?show=` names its other views.
import { startGuestCheckout } from "#domain/selling/guests";
import { parsePhone } from "#values/phone";
import { allOk, invalid, ok, type Refusal, type Result, refusalStatus } from "#values/result";
import type { Visit } from "../../http/route.server";
import { respond, seeOther, withQuery } from "../http/respond.server";
import { type Fields, guestRoute } from "../http/route.server";
import { trackingPath } from "../layout/brand";
import { actOnOrders, showOrders } from "../orders/orders.server";
import { recentOrders, rememberOrder } from "../orders/recent-orders.server";
import { buyPage } from "./buy-page";
import { type Choice, findBundle, payerNetworkOf, readChoice } from "./choice";
import { confirmPage, type Quote } from "./confirm-page";
import { privacyPage } from "./privacy-page";
import { deviceSecret, purchaseKey } from "./purchase-key.server";
import { loadStorefront, type Storefront } from "./storefront.server";
import { showUnavailable } from "./unavailable.server";

export const buyingRoute = guestRoute(show, (visit, fields) =>
  fields.intent ? actOnOrders(visit, fields) : buy(visit, fields),
);

async function show(visit: Visit): Promise<Response> {
  const query = Object.fromEntries(visit.url.searchParams);
  const { brand, storefront } = await loadStorefront(visit);
  if (query.show === "orders") return showOrders(visit, brand);
  if (query.show === "privacy") return respond(privacyPage(brand));
  if (!storefront.ok) return showUnavailable(visit, brand, storefront);
  return showForm(visit, storefront.value, query, { isConfirming: query.show === "confirm" });
}

async function buy(visit: Visit, fields: Fields): Promise<Response> {
  const { shop, context } = visit;
  const { brand, storefront } = await loadStorefront(visit);
  if (!storefront.ok) return showUnavailable(visit, brand, storefront);
  const choice = readChoice(fields);
  const refuse = (refusal: Refusal): Response =>
    showForm(visit, storefront.value, fields, { refusal, isConfirming: refusal.code === "price_changed" });

  // A form that states no price has not shown the buyer a total, since no script ran.
  if (!fields.price) {
    const quote = quoteOf(storefront.value, choice);
    return quote.ok ? seeOther(withQuery(brand.path, { show: "confirm", ...choice })) : refuse(quote);
  }
  const { secret, cookie } = deviceSecret(visit, fields.secret);
  const started =
    (await context.refuseFlood()) ??
    (await startGuestCheckout(shop, {
      network: choice.network,
      offer: choice.offer,
      receiver: choice.receiver,
      payerPhone: choice.payerPhone,
      payerNetwork: payerNetworkOf(choice),
      store: storefront.value.slug,
      expectedTotal: fields.price,
      expectedFee: fields.cardFee,
      idempotencyKey: purchaseKey(shop, secret, brand.path, choice),
      address: context.address,
    }));
  if (!started.ok) return refuse(started);
  const { token } = started.value;
  if (recentOrders(visit.request).some((order) => order.token === token))
    return seeOther(withQuery(trackingPath(token), { done: "before" }), [cookie]);
  return seeOther(trackingPath(token), [cookie, rememberOrder(visit, brand.path, token, choice)]);
}

function showForm(
  visit: Visit,
  storefront: Storefront,
  fields: Fields,
  step: { isConfirming: boolean; refusal?: Refusal },
): Response {
  const choice = readChoice(fields);
  // Never from the address, where whoever wrote the link could choose it.
  const { secret, cookie } = deviceSecret(visit, step.refusal && fields.secret);
  const quote = step.isConfirming ? quoteOf(storefront, choice) : undefined;
  const refusal = quote?.ok === false ? quote : step.refusal;
  const form = { storefront, choice, secret, refusal };
  const [latest] = recentOrders(visit.request);
  const page = quote?.ok ? confirmPage(form, quote.value) : buyPage(form, visit.shop, latest);
  return respond(page, refusal ? refusalStatus[refusal.code] : 200, [cookie]);
}

/** Only for showing. The checkout finds the price and checks the numbers itself. */
function quoteOf({ shelves }: Storefront, choice: Choice): Result<Quote> {
  const bundle = findBundle(shelves, choice);
  const shelf = shelves.find(({ network }) => network === choice.network);
  if (!shelf || !bundle) return invalid("offer", "Choose a bundle.");
  return allOk({
    shelf: ok(shelf),
    bundle: ok(bundle),
    receiver: parsePhone(choice.receiver, "receiver"),
    payerPhone: parsePhone(choice.payerPhone.trim() || choice.receiver, "payerPhone"),
  });
}
