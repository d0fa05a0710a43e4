import type { PricedPackage, PricedProduct } from "#domain/selling/catalog";
import { findNetwork } from "#values/networks";
import { parsePhone } from "#values/phone";
import { offerKey } from "#values/sizes";

/** What a guest has chosen and typed. It travels in the form, or in the address. Anything left out is empty. */
export type Choice = Record<
  "network" | "offer" | "receiver" | "payerPhone" | "payerNetwork" | "again",
  string
>;

export function readChoice(fields: Record<string, string | undefined>): Choice {
  const { receiver = "", payerPhone = "", payerNetwork = "", again = "" } = fields;
  const network = findNetwork(fields.network ?? "") ?? "";
  // Each network's bundles are a group of their own, so one that was ticked under another tab is not bought.
  const offer = fields[`offer${network}`] ?? fields.offer ?? "";
  return { network, offer, receiver, payerPhone, payerNetwork, again };
}

/** A receiver who pays is on the bundle's network, whatever their prefix says. Empty leaves it to the prefix. */
export function payerNetworkOf({ network, receiver, payerPhone, payerNetwork }: Choice): string {
  const isReceiver = payerPhone.trim() === "" || cleanPhone(payerPhone) === cleanPhone(receiver);
  return payerNetwork || (isReceiver ? network : "");
}

/** The one spelling of a number. What is not a number stays as it was typed. */
export function cleanPhone(typed: string): string {
  const phone = parsePhone(typed);
  return phone.ok ? phone.value : typed;
}

export function bundlesOf({ status, packages }: PricedProduct): PricedPackage[] {
  return status === "available" ? packages : [];
}

export function findBundle(products: PricedProduct[], { network, offer }: Choice): PricedPackage | undefined {
  const bundles = products.filter((product) => product.network === network).flatMap(bundlesOf);
  return bundles.find((bundle) => offerKey(bundle.offer) === offerKey(offer));
}
