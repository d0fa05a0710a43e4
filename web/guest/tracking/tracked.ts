import type { WaitNotice } from "#domain/fulfilment/delivery-times";
import type { GuestOrder } from "#domain/selling/guests";
import { withQuery } from "../http/respond.server";
import type { Brand } from "../layout/brand";
import type { FormState } from "../layout/form";

/** What every part of the tracking page is drawn from. */
export interface Tracked {
  purchase: GuestOrder;
  brand: Brand;
  /** The page's own path, which holds the secret. */
  path: string;
  notices: WaitNotice[];
  canSendLink: boolean;
  /** The form that was just sent, if it is to be shown again. */
  sent?: FormState | undefined;
}

/** What was typed into the form of this intent, or else `values`. */
export function formOf({ sent }: Tracked, intent: string, values: FormState["values"] = {}): FormState {
  return sent?.values.intent === intent ? sent : { values };
}

/** The buying page, filled in. `again` makes it a new purchase, and not a repeat of this one. */
export function buyAgainPath({ brand, purchase }: Tracked): string {
  const { network, offer, order, paymentReference } = purchase;
  // The number may be why the order was rejected.
  const receiver = order?.status === "rejected" ? "" : purchase.receiver;
  return withQuery(brand.path, {
    network,
    offer,
    receiver,
    ...otherPayer(purchase),
    again: paymentReference,
  });
}

/** The buying page as it was filled in, for a purchase that is not paid. */
export function changePath({ brand, purchase }: Tracked): string {
  const { network, offer, receiver } = purchase;
  return withQuery(brand.path, { network, offer, receiver, ...otherPayer(purchase) });
}

/** Without it the receiver would be prompted, who may have been sent a gift. */
function otherPayer({ payerPhone, receiver }: GuestOrder): { payerPhone: string } {
  return { payerPhone: payerPhone === receiver ? "" : payerPhone };
}
