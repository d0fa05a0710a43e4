import { auditWrite, commit, type Database, type RowsOf, read, type Shop, withRetries } from "#domain/kernel";
import { earningsSettings } from "#domain/money/earnings";
import { adminsOnly, isAdmin, type User } from "#domain/people/accounts";
import { formatCedis, parseSignedCedis, toCedis } from "#values/money";
import { allOk, invalid, ok, type Result } from "#values/result";
import { cleanLine, plural } from "#values/text";
import { type StoreSettings, storeSettings } from "./settings";

/** The owner sets the rules of stores and of their earnings together. */
export interface StoreRules extends StoreSettings {
  holdHours: number;
  minPayoutPesewas: number;
}

/** Whatever is left out stays as it is. */
export interface StoreRulesEdit {
  allowsGuests?: boolean;
  allowsStores?: boolean;
  maxMarkupPercent?: string | number;
  holdHours?: string | number;
  /** In cedis. */
  minPayout?: string | number;
}

/** Ninety days, and eleven times an agent's own price. A larger figure is surely a slip of the finger. */
const maxHoldHours = 2160;
const highestCapPercent = 1000;

export async function getStoreRules(shop: Shop, admin: User): Promise<Result<StoreRules>> {
  return isAdmin(admin) ? ok(toRules(await read(shop.db, rulesReads(shop.db)))) : adminsOnly;
}

/** Writes only what differs, so a repeat leaves no audit row and two admins' changes both stand. */
export async function setStoreRules(
  shop: Shop,
  admin: User,
  edit: StoreRulesEdit,
): Promise<Result<StoreRules>> {
  if (!isAdmin(admin)) return adminsOnly;
  const { db } = shop;
  return withRetries(shop, async () => {
    const before = toRules(await read(db, rulesReads(db)));
    const after = reviseRules(before, edit);
    if (!after.ok) return after;
    const changed = (Object.keys(phrases) as (keyof StoreRules)[]).filter(
      (name) => before[name] !== after.value[name],
    );
    if (changed.length === 0) return after;
    const changes: Partial<StoreRules> = Object.fromEntries(changed.map((name) => [name, after.value[name]]));
    const { holdHours, minPayoutPesewas, ...ofStores } = changes;
    const writes = [
      storeSettings.change(db, ofStores),
      earningsSettings.change(db, { holdHours, minPayoutPesewas }),
      auditWrite(shop, admin.id, changed.map((name) => phrases[name](after.value)).join("; ")),
    ];
    return ok(toRules(await commit(db, writes, rulesReads(db))));
  });
}

/** For the audit log. */
const phrases: Record<keyof StoreRules, (rules: StoreRules) => string> = {
  allowsGuests: (rules) => `switched buying as a guest ${rules.allowsGuests ? "on" : "off"}`,
  allowsStores: (rules) => `switched agents' stores ${rules.allowsStores ? "on" : "off"}`,
  maxMarkupPercent: (rules) => `set the cap on a store's markup to ${rules.maxMarkupPercent}%`,
  holdHours: (rules) => `set the hold on commissions to ${plural(rules.holdHours, "hour")}`,
  minPayoutPesewas: (rules) => `set the smallest payout to ${formatCedis(rules.minPayoutPesewas)}`,
};

function rulesReads(db: Database) {
  return { ofStores: storeSettings.query(db), ofEarnings: earningsSettings.query(db) };
}

function toRules(rows: RowsOf<ReturnType<typeof rulesReads>>): StoreRules {
  return { ...storeSettings.from(rows.ofStores), ...earningsSettings.from(rows.ofEarnings) };
}

function reviseRules(rules: StoreRules, edit: StoreRulesEdit): Result<StoreRules> {
  return allOk({
    allowsGuests: ok(edit.allowsGuests ?? rules.allowsGuests),
    allowsStores: ok(edit.allowsStores ?? rules.allowsStores),
    maxMarkupPercent: parseCap(edit.maxMarkupPercent ?? rules.maxMarkupPercent),
    holdHours: parseHold(edit.holdHours ?? rules.holdHours),
    minPayoutPesewas: parseMinPayout(edit.minPayout ?? toCedis(rules.minPayoutPesewas)),
  });
}

function parseCap(typed: string | number): Result<number> {
  const percent = Number(/^(\d+) ?%?$/.exec(cleanLine(String(typed)))?.[1]);
  return percent <= highestCapPercent
    ? ok(percent)
    : invalid("maxMarkupPercent", `The cap must be a whole percentage from 0 to ${highestCapPercent}.`);
}

function parseHold(typed: string | number): Result<number> {
  const hours = Number(/^(\d+(?:\.\d+)?) ?(?:h|hrs?|hours?)?$/i.exec(cleanLine(String(typed)))?.[1]);
  return hours <= maxHoldHours
    ? ok(hours)
    : invalid("holdHours", `The hold must be a number of hours from 0 to ${maxHoldHours}.`);
}

function parseMinPayout(typed: string | number): Result<number> {
  const pesewas = parseSignedCedis(typed, "minPayout");
  return pesewas.ok && pesewas.value < 0
    ? invalid("minPayout", "The smallest payout cannot be less than zero.")
    : pesewas;
}
