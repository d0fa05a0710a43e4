import { formatDateTime } from "#values/dates";
import { formatCedis } from "#values/money";
import { plural } from "#values/text";
import type { CartRow, StoredCart } from "./stored-cart";

/** The cart's action redirects here only when every row that it was sent has been bought. */
export const LOT_PATH = "/home/lots/";

/** A purchase under the cart's key, whose answer the buyer may never have seen. */
export type Bought = { lot: string; count: number; totalPesewas: number; at: number };

export type ViewRow = CartRow & {
  pricePesewas: number | null;
  problem: string | null;
  warnings: string[];
  isNewNumber?: boolean | null;
};

/** The cart as the shop has just priced it. */
export type CartView = {
  /** The key to pay with. It is the one that was asked about, unless that is spent. */
  key: string;
  /** The key that came with the request. Empty for a list that was sent without the cart. */
  askedKey: string;
  rows: ViewRow[];
  /** Of the rows without a problem. */
  totalPesewas: number;
  warnings: string[];
  /** A supplier has yet to say whether some of the numbers are new to MTN. */
  isCheckingNumbers: boolean;
  notes: string[];
  /** What the lists in this request held and was not read. The device keeps it with the rows. */
  leftOut: string[];
  /** The shop takes no orders just now. The warnings say until when. */
  isClosed: boolean;
  /** What the key had already bought. Those rows are left out. */
  bought: Bought | null;
  /** Why a payment was not made. */
  refusal: string | null;
  /** What was pasted, sent back only to a page without scripts, which corrects its list as text. */
  typed: { list: string; network: string } | null;
};

/** The part of a view that a late answer about its numbers changes. `rows` has an entry for each of its rows. */
export type CartWarnings = Pick<CartView, "warnings" | "isCheckingNumbers"> & {
  rows: Pick<ViewRow, "warnings" | "isNewNumber">[];
};

export function toCartRows(rows: readonly CartRow[]): CartRow[] {
  return rows.map(({ line, text, network, offer, receiver, doubt, customer }) => ({
    line,
    text,
    network,
    offer,
    receiver,
    doubt,
    customer,
  }));
}

/** The rows as a form's `rows` field. Without their field names they are half the size to send. */
export function packRows(rows: readonly CartRow[]): string {
  return JSON.stringify(
    rows.map((row) => [
      row.line,
      row.text,
      row.network,
      row.offer,
      row.receiver,
      row.doubt ?? null,
      row.customer ?? null,
    ]),
  );
}

export function holdsRows(cart: StoredCart, key: unknown, packedRows: unknown): boolean {
  return cart.key === key && packRows(cart.rows) === packedRows;
}

export function boughtSentence({ count, totalPesewas, at }: Bought): string {
  return `Your payment of ${formatCedis(totalPesewas)} for ${plural(count, "bundle")} went through on ${formatDateTime(at)}.`;
}
