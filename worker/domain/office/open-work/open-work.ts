import { sql } from "drizzle-orm";
import { claimAttemptWrites } from "#domain/fulfilment/delivery";
import { supplierPort } from "#domain/fulfilment/suppliers";
import type { Read, ServiceDescription, Shop, Write } from "#domain/kernel";
import { claimTransfersWrite } from "#domain/money/payouts";
import { claimPaymentWrites, paymentPort } from "#domain/selling/checkout";
import { orders } from "#domain/selling/orders";
import { attempts } from "#tables/fulfilment/delivery";
import { payouts } from "#tables/money/payouts";
import { payments } from "#tables/selling/checkout";
import { guestRefunds } from "#tables/selling/checkout/guest-refunds";
import { plural } from "#values/text";

const kinds = ["order", "checkout", "guest refund", "payout"] as const;

export interface OpenWork {
  service: string;
  kind: (typeof kinds)[number];
  size: number;
}

// Each starts from an index that holds only open rows.
const heldAttempts = sql`${orders} cross join ${attempts} on ${attempts.reference} = ${orders.holderId}
  where ${orders.status} in ('pending', 'processing') and +${orders.holderKind} = 'supplier'`;
const isWatched = sql`${payments.nextCheckAt} >= 0`;
const isSent = sql`${payouts.status} in ('sending', 'awaiting_code') and ${payouts.sentAt} is not null`;
const owedPayments = sql`${guestRefunds} cross join ${payments} on ${payments.reference} = ${guestRefunds.paymentReference}
  where ${guestRefunds.closedAt} is null`;

/** Counts, for every service at once. The caller checks permission. */
export function openWorkRead(shop: Shop): Read<OpenWork[]> {
  const gateway = paymentPort.services(shop)[0]?.name ?? "";
  const ids = shop.services.flatMap(({ keyInUse }) => (keyInUse ? [keyInUse.id, keyInUse.formerId] : []));
  const work = sql`(
    select ${attempts.supplier} as service, 'order' as kind, ${attempts.keyId} as key_id from ${heldAttempts}
    union all select ${gateway}, 'checkout', key_id from ${payments} where ${isWatched}
    union all select ${gateway}, 'guest refund', ${payments.keyId} from ${owedPayments}
    union all select ${gateway}, 'payout', key_id from ${payouts} where ${isSent})`;
  return shop.db
    .select({
      service: sql<string>`service`.as("service"),
      kind: sql<OpenWork["kind"]>`kind`.as("kind"),
      size: sql<number>`count(*)`.as("size"),
    })
    .from(work)
    .where(sql`key_id is null or key_id in (select value from json_each(${JSON.stringify(ids)}))`)
    .groupBy(sql`service, kind`);
}

/** A warning for before a service's key is replaced or removed. Null if nothing is open under it. */
export function describeOpenWork(rows: readonly OpenWork[], service: string): string | null {
  const own = kinds.flatMap((kind) => rows.filter((row) => row.service === service && row.kind === kind));
  if (own.length === 0) return null;
  const counts = new Intl.ListFormat("en-GB").format(own.map(({ size, kind }) => plural(size, kind)));
  const [verb, them] = own.length === 1 && own[0]?.size === 1 ? ["is", "it"] : ["are", "them"];
  return `${counts} ${verb} still open under this key. A new key of the same account finishes ${them}. With another account's key, or none, you must settle ${them} under Needs attention.`;
}

/** Gives a key's id to the service's open work that earlier releases left with none. */
export function claimOpenWorkWrites({ name, port }: ServiceDescription, keyId: string): Write[] {
  if (port === paymentPort) return [...claimPaymentWrites(keyId), claimTransfersWrite(keyId)];
  return port === supplierPort ? claimAttemptWrites(name, keyId) : [];
}
