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

/** A wholesaler. No method throws: whatever goes wrong is an `unknown` answer. */
export interface Supplier {
  networks: readonly Network[];
  /** Whether it refuses a reference that it has already seen, which makes resending safe. */
  refusesRepeats: boolean;
  /** The prefix that it adds to an attempt's reference in its own records. */
  referencePrefix?: string;
  buy(request: SupplyRequest): Promise<BuyAnswer>;
  /** Missing when the supplier has no such call. An admin then completes its orders. */
  lookUp?(reference: string): Promise<LookUpAnswer>;
  /** In pesewas, or null when it could not be read. */
  balance?(): Promise<number | null>;
  /** Verifies and parses a webhook. It returns null for a genuine one that is about no order of this shop's. */
  readWebhook?(call: WebhookCall): Result<SupplierNews | null>;
}

/** What a webhook says about an attempt. Without `progress`, it only triggers a look-up. */
export interface SupplierNews {
  reference: string;
  progress?: Progress | undefined;
  reply: string;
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

/** `reply` is what the supplier said, shortened and with no key or ID number in it, for an admin to read. */
type Answer<Outcome> = { outcome: Outcome; reply: string };

export type BuyAnswer = Answer<
  | "accepted"
  | "delivered"
  /** It already has this reference, so the order exists there. */
  | "repeat"
  /** These three mean that this call bought nothing. They say nothing of an earlier call. */
  | "refused"
  | "out_of_funds"
  | "too_fast"
  | "unknown"
>;

export type Progress = "accepted" | "delivered" | "failed";
export type LookUpAnswer = Answer<Progress | "not_found" | "unknown">;
