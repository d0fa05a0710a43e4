// Keeps a copy of each supplier's package list, so that no sale or page waits for the supplier.
import { eq, sql } from "drizzle-orm";
import {
  commit,
  type Database,
  defineEvent,
  eventWrites,
  insertRows,
  isOtherKey,
  type Read,
  read,
  type Shop,
  type Write,
} from "#domain/kernel";
import { defineJob, done, handle, hasNoJob, jobWrites, singleJobsWrite } from "#domain/kernel/outbox";
import { adminsOnly, isAdmin, type User } from "#domain/people/accounts";
import { dayMs, hourMs, minuteMs } from "#values/dates";
import { invalid, ok, type Result } from "#values/result";
import { type SupplierName, type SupplierPackage, supplierLabel, supplierOf, supplierPort } from "./supplier";
import { packageLists, supplierPackages } from "./tables";

export const packageListChanged = defineEvent<null>();

/** Suppliers change their prices about once a week. */
export const listEveryMs = 6 * hourMs;
export const listRetryMs = 15 * minuteMs;
/** Longer than a weekend's outage. An older list might keep orders from a size that is sold by now. */
export const listTrustedMs = 3 * dayMs;
/** Several times the longest list known. A longer reply is not a package list. */
const maxPackages = 500;

/** The payload is the supplier's name. */
const readPackagesJob = defineJob("read_packages", { lane: (supplier) => supplier, isSingle: true });

export const readDuePackages = handle(readPackagesJob, async (shop, name) => {
  await readPackageList(shop, name);
  return done;
});

export async function sweepPackageLists(shop: Shop): Promise<void> {
  await commit(shop.db, dueListWrites(shop));
}

/** Queues a read of this supplier's list, if it has one, whether or not it is due. */
export function packageListWrites(shop: Shop, name: SupplierName): Write[] {
  return supplierOf(shop, name)?.packages ? jobWrites(shop, readPackagesJob, [name]) : [];
}

/** Queues a read of each list that is due, or has not been tried under the key in use. It is one statement. */
export function dueListWrites(shop: Shop): Write[] {
  const accounts = supplierPort
    .services(shop)
    .flatMap(({ name, adapter, keyInUse }) => (adapter?.packages ? [[name, keyInUse?.id]] : []));
  if (accounts.length === 0) return [];
  const name = sql`(connected.value ->> 0)`;
  const dueAt = sql`tried_at + iif(read_at is tried_at, ${listEveryMs}, ${listRetryMs})`;
  const due = sql`select ${name} as lane, ${readPackagesJob.kind} as kind, ${name} as subject
    from json_each(${JSON.stringify(accounts)}) connected
    where not exists (select 1 from ${packageLists}
      where supplier = ${name} and account = connected.value ->> 1 and ${dueAt} > ${shop.now()})
    and ${hasNoJob(readPackagesJob, name, name)}`;
  return [singleJobsWrite(shop, due)];
}

/** Reads the list now. The value says whether the supplier gave one. */
export async function refreshPackageList(
  shop: Shop,
  admin: User,
  name: SupplierName,
): Promise<Result<boolean>> {
  if (!isAdmin(admin)) return adminsOnly;
  if (!supplierOf(shop, name)?.packages) {
    return invalid("supplier", `${supplierLabel(shop, name)} has no package list that the shop can read.`);
  }
  return ok(await readPackageList(shop, name));
}

export type ListedPackage = typeof supplierPackages.$inferSelect;
export type PackageListState = typeof packageLists.$inferSelect;

/** Every supplier's list. */
export function listedPackagesQuery(db: Database): Read<ListedPackage[]> {
  return db.select().from(supplierPackages);
}

export function packageListQuery(db: Database, name: SupplierName): Read<PackageListState[]> {
  return db.select().from(packageLists).where(eq(packageLists.supplier, name));
}

/** A failed read keeps the last list while it can be trusted. With no list, every size is tried. */
async function readPackageList(shop: Shop, name: SupplierName): Promise<boolean> {
  const { db } = shop;
  const [supplier, key] = [supplierOf(shop, name), supplierPort.keyOf(shop, name)];
  if (!supplier?.packages || !key) return false;
  const fresh = usablePackages(await supplier.packages());
  const { stored, states } = await read(db, {
    stored: db.select().from(supplierPackages).where(eq(supplierPackages.supplier, name)),
    states: packageListQuery(db, name),
  });
  const [now, [last]] = [shop.now(), states];
  const lastReadAt = last && !isOtherKey(key, last.account) ? last.readAt : null;
  const isTrusted = lastReadAt !== null && now - lastReadAt < listTrustedMs;
  const list = fresh ?? (isTrusted ? stored : []);
  const state = { account: key.id, triedAt: now, readAt: fresh ? now : isTrusted ? lastReadAt : null };
  await commit(db, [
    db
      .insert(packageLists)
      .values({ ...state, supplier: name })
      .onConflictDoUpdate({ target: packageLists.supplier, set: state }),
    ...(isSameList(list, stored) ? [] : replaceListWrites(shop, name, list)),
  ]);
  return fresh !== null;
}

/** One price for each bundle, the highest if it is listed twice. Null if the reply is no use as a list. */
function usablePackages(listed: SupplierPackage[] | null): SupplierPackage[] | null {
  const priced = (listed ?? []).filter(({ sizeMb, pricePesewas }) =>
    [sizeMb, pricePesewas].every((figure) => Number.isSafeInteger(figure) && figure > 0),
  );
  if (priced.length === 0 || priced.length > maxPackages) return null;
  priced.sort((a, b) => a.pricePesewas - b.pricePesewas);
  return [...new Map(priced.map((item) => [`${item.network} ${item.sizeMb}`, item])).values()];
}

function isSameList(one: SupplierPackage[], other: SupplierPackage[]): boolean {
  const spell = (list: SupplierPackage[]): string =>
    list
      .map(({ network, sizeMb, pricePesewas }) => `${network} ${sizeMb} ${pricePesewas}`)
      .sort()
      .join();
  return spell(one) === spell(other);
}

function replaceListWrites(shop: Shop, supplier: SupplierName, list: SupplierPackage[]): Write[] {
  return [
    shop.db.delete(supplierPackages).where(eq(supplierPackages.supplier, supplier)),
    ...insertRows(
      supplierPackages,
      list.map((item) => ({ ...item, supplier })),
    ),
    ...eventWrites(shop, packageListChanged, null),
  ];
}
