import { type RowsOf, read, type Shop } from "#domain/kernel";
import { adminsOnly, handlesOrders, isAdmin, type User, viewsPayments } from "#domain/people/accounts";
import { type ShownOrder, showOrder } from "#domain/selling/orders";
import { invalid, ok, type Result } from "#values/result";
import { cleanLine } from "#values/text";
import { adminReads, maxMatches, orderReads, paymentReads } from "./reads";

/** The longest e-mail address. */
const maxSearchLength = 254;

export interface Matches<Row> {
  rows: Row[];
  hasMore: boolean;
}

type Rows = RowsOf<
  ReturnType<typeof orderReads> & ReturnType<typeof paymentReads> & ReturnType<typeof adminReads>
>;
type MatchesOf<Name extends keyof Rows> = Matches<Rows[Name][number]>;

/** A kind that the admin may not see is empty. */
export interface Found {
  /** The text is a record's reference. If not, it names a person or a store, and these records are theirs. */
  isReference: boolean;
  users: MatchesOf<"users">;
  stores: MatchesOf<"stores">;
  orders: Matches<ShownOrder>;
  batches: MatchesOf<"batches">;
  topUps: MatchesOf<"topUps">;
  /** Codes that a user was given to pay with, and that are not yet a top-up. */
  openCodes: MatchesOf<"openCodes">;
  momoTexts: MatchesOf<"momoTexts">;
  payments: MatchesOf<"payments">;
  payouts: MatchesOf<"payouts">;
}

/** Finds a reference, phone number, user or store, in one round trip and by indexes alone. */
export async function searchShop(shop: Shop, admin: User, typed: string): Promise<Result<Found>> {
  if (!handlesOrders(admin)) return adminsOnly;
  const text = cleanLine(typed).normalize("NFKC");
  if (text === "") return invalid("q", "Enter a reference, a phone number or a name.");
  if (text.length > maxSearchLength)
    return invalid("q", "That is too long. Search for one reference, phone number or name.");

  const { db } = shop;
  const rows: Partial<Rows> = await read(db, {
    ...orderReads(db, text),
    ...(viewsPayments(admin) && paymentReads(db, text, admin)),
    ...(isAdmin(admin) && adminReads(db, text)),
  });
  const { orders, batches, topUps, openCodes, momoTexts, payments, payouts } = rows;
  const shownOrders = matches(
    orders,
    rows.theirOrders?.toSorted((a, b) => b.id - a.id),
  );
  return ok({
    isReference: [orders, batches, topUps, openCodes, momoTexts, payments, payouts].some((of) => of?.length),
    users: matches(rows.users),
    stores: matches(rows.stores),
    orders: { ...shownOrders, rows: shownOrders.rows.map((order) => showOrder(admin, order)) },
    batches: matches(batches),
    topUps: matches(topUps, rows.theirTopUps),
    openCodes: matches(openCodes),
    momoTexts: matches(momoTexts),
    payments: matches(payments, rows.theirPayments),
    payouts: matches(payouts, rows.theirPayouts),
  });
}

function matches<Row extends { id: string | number }>(...lists: (Row[] | undefined)[]): Matches<Row> {
  const distinct = new Map(lists.flatMap((list = []) => list).map((row) => [row.id, row]));
  return { rows: [...distinct.values()].slice(0, maxMatches), hasMore: distinct.size > maxMatches };
}
