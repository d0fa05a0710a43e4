// `/track/<token>`. `?seen=` is its script's poll, and `?show=` one of its forms on a page of its own.
import { getDeliveryOutlook, waitNotices } from "#domain/fulfilment/delivery-times";
import { sendsSms } from "#domain/messaging/messages";
import { getSupportMenu } from "#domain/messaging/telegram";
import { trackGuestOrder } from "#domain/selling/guests";
import { refusalStatus } from "#values/result";
import { isOpen } from "#values/statuses";
import type { Visit } from "../../http/route.server";
import { respond, seeOther, withQuery } from "../http/respond.server";
import { type Fields, guestRoute } from "../http/route.server";
import { type Brand, brandOf, trackingPath } from "../layout/brand";
import type { FormState } from "../layout/form";
import { Banner, ButtonLink } from "../layout/parts";
import { newWarning, perform } from "./actions.server";
import type { Tracked } from "./tracked";
import { newsOf, taskPage, trackingPage } from "./tracking-page";

export const trackingRoute = guestRoute(show, act);

async function show(visit: Visit): Promise<Response> {
  const { shop, url } = visit;
  const tracked = await track(visit);
  if (tracked instanceof Response) return tracked;
  const query = url.searchParams;
  if (!query.has("seen"))
    return respond(taskPage(tracked, query.get("show")) ?? trackingPage(shop, tracked, query));
  const news = newsOf(shop, tracked);
  return news.version === query.get("seen") ? new Response(null, { status: 204 }) : Response.json(news);
}

async function act(visit: Visit, fields: Fields): Promise<Response> {
  const before = await track(visit);
  if (before instanceof Response) return before;
  const warning = newWarning(before.purchase, fields);
  if (warning) return showAgain(visit, before, { values: { ...fields, ...warning } });

  const done =
    (await visit.context.refuseFlood()) ?? (await perform(visit, visit.params.token ?? "", fields));
  if (done.ok) {
    // Any other form's outcome is the order's new stage.
    const isQuiet = fields.intent === "send-link" || fields.intent === "problem";
    return seeOther(withQuery(before.path, { done: isQuiet ? fields.intent : "" }));
  }
  const after = await track(visit);
  return after instanceof Response ? after : showAgain(visit, after, { values: fields, refusal: done });
}

function showAgain({ shop }: Visit, current: Tracked, sent: FormState): Response {
  const tracked = { ...current, sent };
  const page = taskPage(tracked, sent.values.intent) ?? trackingPage(shop, tracked, new URLSearchParams());
  return respond(page, sent.refusal ? refusalStatus[sent.refusal.code] : 200);
}

/** The purchase that the address names, or else the page for a wrong link. */
async function track({ shop, params: { token = "" } }: Visit): Promise<Tracked | Response> {
  const [found, outlook, seller] = await Promise.all([
    trackGuestOrder(shop, token),
    getDeliveryOutlook(shop),
    getSupportMenu(shop),
  ]);
  if (!found.ok) return wrongLink(brandOf(seller, null));
  const purchase = found.value;
  const { order, network, store } = purchase;
  const waiting = order && isOpen(order.status) ? [{ ...order, network }] : [];
  return {
    purchase,
    brand: brandOf(seller, store),
    path: trackingPath(token),
    canSendLink: purchase.isPaid && sendsSms(shop),
    notices: waitNotices(outlook, waiting),
  };
}

function wrongLink(brand: Brand): Response {
  const title = "This link opens no order";
  const text = "Part of it may be missing. If you paid, your order is safe, and we can help you find it.";
  const body = (
    <>
      <Banner mark="alert" tone="warning" title={title} text={text} />
      <ButtonLink href={`${brand.path}?show=orders`} isPrimary>
        Find my order
      </ButtonLink>
    </>
  );
  return respond({ brand, title, body }, 404);
}
