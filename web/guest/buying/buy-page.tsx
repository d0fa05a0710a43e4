import type { ReactElement } from "react";
import type { Shop } from "#domain/kernel";
import { formatRate } from "#values/card-fee";
import { hourMs } from "#values/dates";
import { formatCedis } from "#values/money";
import type { Refusal } from "#values/result";
import { iconAddress } from "../../layout/look.server";
import { Linked } from "../../ui/linked";
import { trackingPath } from "../layout/brand";
import type { GuestPage } from "../layout/document";
import { type FormState, Hidden, PayerNetworkField, PhoneField, Submit } from "../layout/form";
import { Banner, Fact, Message } from "../layout/parts";
import type { RecentOrder } from "../orders/recent-orders.server";
import script from "../scripts/buy.ts?inline-script";
import { BundleChoice } from "./bundle-choice";
import css from "./buying.css?inline";
import { bundlesOf, type Choice } from "./choice";
import type { Storefront } from "./storefront.server";

export interface BuyForm {
  storefront: Storefront;
  choice: Choice;
  secret: string;
  refusal: Refusal | undefined;
}

export function buyPage(form: BuyForm, shop: Shop, latest: RecentOrder | undefined): GuestPage {
  const { brand, notice, shelves, hoursWarnings } = form.storefront;
  const body = (
    <>
      {shelves.length > 0 && (
        <div>
          <h1>Buy data</h1>
          <small>No account needed. Pay with mobile money.</small>
        </div>
      )}
      {latest && shop.now() - latest.at < hourMs && (
        <a className="message" href={trackingPath(latest.token)}>
          Your last order › <small>{latest.label}</small>
        </a>
      )}
      {notice.length > 0 && (
        <Message tone="info">
          <Linked text={notice} />
        </Message>
      )}
      {hoursWarnings.map((warning) => (
        <Message key={warning} tone="warning">
          {warning}
        </Message>
      ))}
      {shelves.length > 0 ? (
        <Form {...form} />
      ) : (
        <Banner mark="clock" tone="warning" title="Nothing on sale yet" text="Please come back later." />
      )}
    </>
  );
  const preview = {
    description: describe(form.storefront),
    url: shop.url + brand.path,
    image:
      shop.url + ((brand.isStore ? brand.logoUrl : iconAddress(brand.look, "large")) ?? "/icons/512.png"),
  };
  return { brand, title: "Buy data", body, preview, css, ...(shelves.length > 0 && { script }) };
}

function Form({ storefront, choice, secret, refusal }: BuyForm): ReactElement {
  const form: FormState = { values: choice, refusal };
  return (
    <form id="buy" className="stack" method="post" action={storefront.brand.path}>
      <BundleChoice shelves={storefront.shelves} choice={choice} refusal={refusal} />
      <div className="card">
        <PhoneField form={form} name="receiver" label="Number to receive the data" />
        <p id="warning" className="message warning" role="status" />
        <details
          open={Boolean(choice.payerPhone || choice.payerNetwork || refusal?.field?.startsWith("payer"))}
        >
          <summary>Pay from another number</summary>
          <div className="stack">
            <PhoneField form={form} name="payerPhone" label="Number that pays" isOptional />
            <PayerNetworkField form={form} hint="If that number has changed network." />
          </div>
        </details>
        <dl id="summary" hidden>
          <Fact label="Receiver" id="to" />
          <Fact label="Bundle" id="bundle" />
          <Fact label={`Fee (${formatRate(storefront.cardFeeBasisPoints)})`} id="fee" />
          <Fact label="Total" id="sum" />
          <Fact label="Prompt goes to" id="from" />
        </dl>
        <Hidden values={{ secret, again: choice.again }} />
        <input type="hidden" name="price" />
        <input type="hidden" name="cardFee" data-rate={storefront.cardFeeBasisPoints} />
        {storefront.takesOrders ? (
          <Submit form={form} fields={["offer", "receiver", "payerPhone", "payerNetwork"]} id="pay">
            Continue
          </Submit>
        ) : (
          <Message tone="warning">You can pay once the shop is open.</Message>
        )}
        <small>{caution(storefront)}</small>
      </div>
    </form>
  );
}

export function caution({ cardFeeBasisPoints: rate }: Storefront): string {
  const aboutFee = rate > 0 ? ` The ${formatRate(rate)} fee is not returned.` : "";
  return `Check the number: a delivered bundle cannot be taken back.${aboutFee}`;
}

function describe({ shelves }: Storefront): string {
  const stocked = shelves.filter((shelf) => bundlesOf(shelf).length > 0);
  const how = "Pay with mobile money. No account needed.";
  if (stocked.length === 0) return `Data bundles. ${how}`;
  const networks = new Intl.ListFormat("en-GB").format(stocked.map(({ network }) => network));
  const lowest = Math.min(...stocked.flatMap(bundlesOf).map(({ pricePesewas }) => pricePesewas));
  return `${networks} data from ${formatCedis(lowest)}. ${how}`;
}
