// "My orders": those that this device remembers, and the way back to one whose link is lost.
import type { ReactElement } from "react";
import { sendLinkBySms, sendsSms } from "#domain/messaging/messages";
import { formatDateTime } from "#values/dates";
import { refusalStatus } from "#values/result";
import type { Visit } from "../../http/route.server";
import { forgetSecret } from "../buying/purchase-key.server";
import { loadStorefront } from "../buying/storefront.server";
import { respond, seeOther } from "../http/respond.server";
import type { Fields } from "../http/route.server";
import { type Brand, trackingPath } from "../layout/brand";
import { type FormState, Hidden, PhoneField, Submit } from "../layout/form";
import { ButtonLink, Message } from "../layout/parts";
import script from "../scripts/forms.ts?inline-script";
import { forgetOrders, type RecentOrder, recentOrders } from "./recent-orders.server";

export function showOrders(
  { shop, request, url }: Visit,
  brand: Brand,
  form: FormState = { values: {} },
): Response {
  const orders = recentOrders(request);
  const action = `${brand.path}?show=orders`;
  const body = (
    <>
      <h1>My orders</h1>
      {orders.length > 0 ? (
        <Recent orders={orders} action={action} />
      ) : (
        <p>This phone remembers no orders.</p>
      )}
      <form className="card" method="post" action={action}>
        <h2>Lost your link?</h2>
        {url.searchParams.has("sent") && (
          <Message tone="info">If that number has paid for an order, its link is on the way by SMS.</Message>
        )}
        {sendsSms(shop) ? (
          <>
            <PhoneField
              form={form}
              name="payerPhone"
              label="Number that paid"
              hint="The link goes only to this number."
            />
            <Hidden values={{ intent: "send-link" }} />
            <Submit form={form} fields={["payerPhone"]}>
              Send my link by SMS
            </Submit>
          </>
        ) : (
          <p>Contact us with the number that paid, and we will find your order.</p>
        )}
      </form>
      <ButtonLink href={brand.path}>Buy data</ButtonLink>
    </>
  );
  const status = form.refusal ? refusalStatus[form.refusal.code] : 200;
  return respond({ brand, title: "My orders", body, script }, status);
}

export async function actOnOrders(visit: Visit, fields: Fields): Promise<Response> {
  const { shop, request, context } = visit;
  const { brand } = await loadStorefront(visit);
  const page = `${brand.path}?show=orders`;
  if (fields.intent === "forget")
    return seeOther(page, [forgetOrders(request, brand.path), forgetSecret(request)]);
  const sent =
    (await context.refuseFlood()) ?? (await sendLinkBySms(shop, { payerPhone: fields.payerPhone ?? "" }));
  return sent.ok ? seeOther(`${page}&sent`) : showOrders(visit, brand, { values: fields, refusal: sent });
}

function Recent({ orders, action }: { orders: RecentOrder[]; action: string }): ReactElement {
  return (
    <form className="card" method="post" action={action}>
      {orders.map(({ token, label, at }) => (
        <a key={token} href={trackingPath(token)}>
          {label} <small>{formatDateTime(at)}</small>
        </a>
      ))}
      <Hidden values={{ intent: "forget" }} />
      <Submit isPrimary={false}>Forget these orders</Submit>
      <small>On a shared phone, forget them so that nobody else can open them. No order is cancelled.</small>
    </form>
  );
}
