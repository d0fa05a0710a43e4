import { and, gte, inArray } from "drizzle-orm";
import {
  connectedSuppliers,
  type SupplierName,
  supplierLabel,
  supplierOf,
} from "#domain/fulfilment/suppliers";
import { auditWrite, commit, defineSetting, read, type Setting, type Shop, type Write } from "#domain/kernel";
import { closeIncidentWrites, incidentWrites } from "#domain/kernel/incidents";
import { defineJob, done, handle, jobWrites } from "#domain/kernel/outbox";
import { adminsOnly, isAdmin, type User } from "#domain/people/accounts";
import { dayMs, dayOf, hourMs, minuteMs } from "#values/dates";
import { formatCedis, parseSignedCedis } from "#values/money";
import { invalid, ok, type Result } from "#values/result";
import { networkRoutes } from "../tables";
import { readingReads, readingWrites } from "../totals/record-reading";
import { supplierTotals } from "../totals/tables";

/** A supplier's balance as last read. Pages show this, so that a slow supplier cannot delay them. */
export interface Balance {
  pesewas: number | null;
  readAt: number;
  /** The latest read failed, so `pesewas` is from an earlier one. */
  isUnreadable: boolean;
  /** Zero for no warning. */
  warnBelowPesewas: number;
  /** When the sweep last asked. */
  sweptAt: number;
}

export type Balances = Partial<Record<SupplierName, Balance>>;

/** Often enough to fund a supplier in time, and well within the strictest one's limit of five calls a minute. */
export const balanceEveryMs = 5 * minuteMs;

const unread: Balance = { pesewas: null, readAt: 0, isUnreadable: false, warnBelowPesewas: 0, sweptAt: 0 };
const balanceOf = (name: SupplierName): Setting<Balance> => defineSetting(`${name}_balance`, unread);

/** Has an entry for each connected supplier that reports its balance. */
export async function getBalances(shop: Shop, admin: User): Promise<Result<Balances>> {
  return isAdmin(admin) ? ok(await loadBalances(shop)) : adminsOnly;
}

export async function checkBalance(shop: Shop, admin: User, name: SupplierName): Promise<Result<null>> {
  if (!isAdmin(admin)) return adminsOnly;
  await readBalance(shop, name);
  return ok(null);
}

/** An empty amount, or zero, turns the warning off. */
export async function setBalanceWarning(
  shop: Shop,
  admin: User,
  name: SupplierName,
  typed: string,
): Promise<Result<number>> {
  if (!isAdmin(admin)) return adminsOnly;
  const label = supplierLabel(shop, name);
  if (!supplierOf(shop, name)?.balance)
    return invalid("supplier", `${label} has no balance that the shop can read.`);
  const amount = parseSignedCedis(typed.trim() || 0, "warnBelow");
  if (!amount.ok) return amount;
  if (amount.value < 0) return invalid("warnBelow", "The amount cannot be less than zero.");
  const change = { warnBelowPesewas: amount.value };
  const level = amount.value > 0 ? `below ${formatCedis(amount.value)}` : "off";
  await commit(shop.db, [
    balanceOf(name).change(shop.db, change),
    ...warningWrites(shop, name, { ...(await balanceOf(name).load(shop.db)), ...change }),
    auditWrite(shop, admin.id, `set the warning for ${label}'s balance to ${level}`),
  ]);
  return ok(amount.value);
}

/** The payload is the supplier's name. */
const readBalanceJob = defineJob("read_balance", { lane: (supplier) => supplier });

/** Each balance that is due is read in its supplier's own lane, so a slow one delays no sweep. */
export async function sweepBalances(shop: Shop): Promise<void> {
  const [balances, now] = [await loadBalances(shop), shop.now()];
  const unasked = Object.keys(balances).filter(
    (name) => now - (balances[name] ?? unread).sweptAt >= balanceEveryMs,
  );
  // The report needs a reading an hour. It is taken as the hour ends, so that one of them closes the day.
  const isHourEnding = now % hourMs >= hourMs - balanceEveryMs;
  const inUse = isHourEnding ? await suppliersInUse(shop, unasked) : [];
  const due = unasked.filter((name) => balances[name]?.warnBelowPesewas || inUse.includes(name));
  await commit(shop.db, [
    ...due.map((name) => balanceOf(name).change(shop.db, { sweptAt: now })),
    ...jobWrites(shop, readBalanceJob, due),
  ]);
}

export const readDueBalance = handle(readBalanceJob, async (shop, name) => {
  await readBalance(shop, name);
  return done;
});

/** Those of the suppliers that are on a route, or were sent an order today or yesterday. */
async function suppliersInUse({ db, now }: Shop, names: SupplierName[]): Promise<SupplierName[]> {
  if (names.length === 0) return [];
  const { routes, busy } = await read(db, {
    routes: db.select().from(networkRoutes),
    busy: db
      .select({ supplier: supplierTotals.supplier })
      .from(supplierTotals)
      .where(and(inArray(supplierTotals.supplier, names), gte(supplierTotals.day, dayOf(now() - dayMs)))),
  });
  const used = [...routes, ...busy].map(({ supplier }) => supplier);
  return names.filter((name) => used.includes(name) || routes.some(({ backups }) => backups.includes(name)));
}

async function loadBalances(shop: Shop): Promise<Balances> {
  const { db } = shop;
  const names = connectedSuppliers(shop).filter((name) => supplierOf(shop, name)?.balance);
  const rows = await read(db, Object.fromEntries(names.map((name) => [name, balanceOf(name).query(db)])));
  return Object.fromEntries(names.map((name) => [name, balanceOf(name).from(rows[name] ?? [])]));
}

/** Asks for the balance and stores it. Gives null if it could not be read, and undefined if it cannot be asked for. */
export async function readBalance(shop: Shop, name: SupplierName): Promise<number | null | undefined> {
  const { db } = shop;
  const askedAt = shop.now();
  const pesewas = await supplierOf(shop, name)?.balance?.();
  if (pesewas === undefined) return undefined;
  const setting = balanceOf(name);
  if (pesewas === null) {
    await commit(db, [setting.change(db, { isUnreadable: true })]);
  } else {
    const reading = { supplier: name, pesewas, askedAt };
    const found = await read(db, { stored: setting.query(db), ...readingReads(db, reading) });
    const change = { pesewas, readAt: shop.now(), isUnreadable: false };
    await commit(db, [
      setting.change(db, change),
      ...readingWrites(shop, reading, found),
      ...warningWrites(shop, name, { ...setting.from(found.stored), ...change }),
    ]);
  }
  await shop.live.tellAdmins(["suppliersUpdated"]);
  return pesewas;
}

function warningWrites(shop: Shop, name: SupplierName, { pesewas, warnBelowPesewas }: Balance): Write[] {
  const kind = "supplier_low_balance";
  if (pesewas === null || warnBelowPesewas === 0 || pesewas >= warnBelowPesewas)
    return closeIncidentWrites(shop, [kind], [name]);
  const detail = `${supplierLabel(shop, name)} is down to ${formatCedis(pesewas)}. Fund it before orders have to wait.`;
  return incidentWrites(shop, [{ kind, subject: name, detail }]);
}
