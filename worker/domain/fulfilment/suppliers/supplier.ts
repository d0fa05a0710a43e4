import { definePort, type Shop, type WebhookCall } from "#domain/kernel";
import type { Network } from "#values/networks";
import type { Result } from "#values/result";

export const supplierPort = definePort<Supplier>();

/** The `name` of a supplier's service. */
export type SupplierName = string;

/** Undefined when that supplier is not connected. */
export function supplierOf(shop: Shop, name: SupplierName): Supplier | undefined {
  return supplierPort.services(shop).find((service) => service.name === name)?.adapter;
}

export function supplierLabel(shop: Shop, name: SupplierName): string {
  return supplierPort.services(shop).find((service) => service.name === name)?.label ?? name;
}

export function connectedSuppliers(shop: Shop): SupplierName[] {
  return supplierPort.services(shop).flatMap(({ name, adapter }) => (adapter ? name : []));
}

/** A wholesaler. No method throws: whatever goes wrong is an `unknown` answer, or null. */
export interface Supplier {
  networks: readonly Network[];
  /** The networks on which it refuses a reference that it has already seen, which makes resending safe. */
  refusesRepeatsOn: readonly Network[];
  /** The prefix that it adds to an attempt's reference in its own records. */
  referencePrefix?: string;
  buy(request: SupplyRequest): Promise<BuyAnswer>;
  /** Missing when the supplier has no such call. An admin then completes its orders. */
  lookUp?(sought: SoughtAttempt): Promise<LookUpAnswer>;
  /** In pesewas, or null when it could not be read. */
  balance?(): Promise<number | null>;
  /** All that it sells, or null when the list could not be read. */
  packages?(): Promise<SupplierPackage[] | null>;
  numberCheck?: NumberCheck;
  /** Verifies and parses a webhook. It returns null for a genuine one that is about no order of this shop's. */
  readWebhook?(call: WebhookCall): Result<SupplierNews | null>;
}

export interface SupplyRequest {
  /** The attempt's reference: letters, digits and hyphens, at most 16 characters. */
  reference: string;
  network: Network;
  offer: string;
  sizeMb: number | null;
  receiver: string;
  afa?: { name: string; phone: string; card: string; dob: string; location: string } | undefined;
}

export interface SoughtAttempt {
  reference: string;
  /** What the supplier called it, if a reply has said. */
  supplierReference: string | null;
  /** It was not sent before this time, so a search of the supplier's history can stop there. */
  createdAt: number;
}

/** What a reply or a webhook may say about an attempt, besides its outcome. */
export interface ReplyFacts {
  /** What the supplier said, shortened and with no key or ID number in it, for an admin to read. */
  reply: string;
  /** The reference under which the supplier's own records show it. */
  supplierReference?: string | undefined;
  chargePesewas?: number | undefined;
}

/** What a reply may say about the supplier's rate limit. */
export interface RateFacts {
  /** The call was turned away for coming too fast, whether or not that is a certain refusal. */
  isRateLimited?: boolean | undefined;
  /** How long to make no call. A good reply has it too, when it used up the allowance. */
  retryAfterMs?: number | undefined;
  callsAMinute?: number | undefined;
}

type Answer<Outcome> = { outcome: Outcome } & ReplyFacts & RateFacts;

export type BuyAnswer = Answer<
  | "accepted"
  | "delivered"
  /** It already has this reference, so the order exists there. */
  | "repeat"
  /** It already has this reference, and that order has failed. */
  | "failed"
  | NothingBought
  | "unknown"
  /** Its own upstream may have sent the bundle, and it keeps no record that would catch a repeat. */
  | "unknown_upstream"
>;

/** This call certainly bought nothing. That says nothing of an earlier call. */
export type NothingBought =
  | "refused"
  /** These three are about the one order, and say nothing of the supplier's health. */
  | "size_not_sold"
  | "number_refused"
  /** The receiver has another order open there, or had the same bundle a moment ago. Later it may pass. */
  | "number_busy"
  | "out_of_funds"
  | "too_fast";

export type Progress = "accepted" | "delivered" | "failed";
export type LookUpAnswer = Answer<
  | Progress
  | "not_found"
  /** The supplier answered, but the order would lie further back in its history than a search can go. */
  | "out_of_reach"
  | "unknown"
> & {
  /** One, unless given. A search of the history makes a call for each page, and none if a recent one had the order. */
  callsMade?: number | undefined;
};

/** What a webhook says about an attempt. Without `progress`, it only triggers a look-up. */
export interface SupplierNews extends ReplyFacts {
  /** The attempt's own. If the webhook does not carry it, `supplierReference` finds the attempt. */
  reference?: string | undefined;
  progress?: Progress | undefined;
}

export interface SupplierPackage {
  network: Network;
  sizeMb: number;
  pricePesewas: number;
}

/** A number check often takes 1 to 3 seconds. An answer much later than that would come after the payment. */
export const numberCheckTimeoutMs = 5000;

/** Asks whether MTN has numbers on this supplier's list of receivers. A number that is not can wait days. */
export interface NumberCheck {
  numbersPerCall: number;
  callsAMinute: number;
  /** How long its order for an unlisted number can wait. Null if it refuses such an order. */
  longestWaitDays: number | null;
  /** One call. `isListed` lacks each number of which the reply said nothing certain. */
  check(numbers: readonly string[]): Promise<{ isListed: Map<string, boolean> } & RateFacts>;
}
