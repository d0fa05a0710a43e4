import type { PricedPackage } from "#domain/selling/catalog";
import { cardFee, formatRate } from "#values/card-fee";
import { formatCedis, plainCedis } from "#values/money";
import { formatPhone, prefixWarning } from "#values/phone";
import { withQuery } from "../http/respond.server";
import type { GuestPage } from "../layout/document";
import { Hidden, Submit } from "../layout/form";
import { ButtonLink, Fact, Message } from "../layout/parts";
import script from "../scripts/forms.ts?inline-script";
import { ShelfNotices } from "./bundle-choice";
import { type BuyForm, caution } from "./buy-page";
import type { Shelf } from "./storefront.server";

export interface Quote {
  shelf: Shelf;
  bundle: PricedPackage;
  receiver: string;
  payerPhone: string;
}

/** The total and any warnings, for a browser that runs no script, and for anyone whose price or fee has changed. */
export function confirmPage({ storefront, choice, secret, refusal }: BuyForm, quote: Quote): GuestPage {
  const { brand, hoursWarnings, cardFeeBasisPoints } = storefront;
  const { shelf, bundle, receiver, payerPhone } = quote;
  const feePesewas = cardFee(bundle.pricePesewas, cardFeeBasisPoints);
  const total = formatCedis(bundle.pricePesewas + feePesewas);
  const warnings = [prefixWarning(receiver, shelf.network) ?? [], hoursWarnings].flat();
  const title = "Check and pay";
  const body = (
    <form className="card" method="post" action={brand.path}>
      <h1>{title}</h1>
      <dl>
        <Fact label="Receiver">{formatPhone(receiver)}</Fact>
        <Fact label="Bundle">{`${shelf.network} ${bundle.offer}`}</Fact>
        <Fact label="Price">{formatCedis(bundle.pricePesewas)}</Fact>
        <Fact label={`Fee (${formatRate(cardFeeBasisPoints)})`}>{formatCedis(feePesewas)}</Fact>
        <Fact label="Total">{total}</Fact>
        <Fact label="Prompt goes to">{`${formatPhone(payerPhone)} ${choice.payerNetwork}`}</Fact>
      </dl>
      <ShelfNotices shelf={shelf} />
      {warnings.map((warning) => (
        <Message key={warning} tone="warning">
          {warning}
        </Message>
      ))}
      <Hidden
        values={{
          ...choice,
          secret,
          price: plainCedis(bundle.pricePesewas),
          cardFee: plainCedis(feePesewas),
        }}
      />
      <Submit form={{ values: choice, refusal }}>{`Pay ${total}`}</Submit>
      <ButtonLink href={withQuery(brand.path, choice)}>Change</ButtonLink>
      <small>{caution(storefront)}</small>
    </form>
  );
  return { brand, title, body, script };
}
