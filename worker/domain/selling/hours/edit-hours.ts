import { auditWrite, commit, defineEvent, eventWrites, type Shop } from "#domain/kernel";
import { adminsOnly, isAdmin, type User } from "#domain/people/accounts";
import { shopInfo, shopInfoNews } from "#domain/people/shop-settings";
import { invalid, ok, type Result } from "#values/result";
import { describeWeek, parseShift, type Shift, weekdays } from "#values/weekdays";
import { type OpeningHours, openingHours } from "./closure";

export const hoursChanged = defineEvent<null>();

export interface TypedHours extends Pick<OpeningHours, "keepsHours" | "whenClosed"> {
  /** Sunday first. A day that is null or missing is closed. */
  week: readonly ({ opens: string; closes: string } | null)[];
}

export async function getOpeningHours(shop: Shop, admin: User): Promise<Result<OpeningHours>> {
  return isAdmin(admin) ? ok(await openingHours.load(shop.db)) : adminsOnly;
}

export async function setOpeningHours(
  shop: Shop,
  admin: User,
  { keepsHours, whenClosed, week: typed }: TypedHours,
): Promise<Result<OpeningHours>> {
  if (!isAdmin(admin)) return adminsOnly;
  const week: (Shift | null)[] = [];
  for (const [place, day] of weekdays.entries()) {
    const times = typed[place];
    const shift = times ? parseShift(times, day) : ok(null);
    if (!shift.ok) return shift;
    week.push(shift.value);
  }
  if (keepsHours && week.every((shift) => shift === null))
    return invalid("week", "Choose at least one day to open. To close for a while, use Close now.");
  const described = keepsHours ? describeWeek(week) : "always open";
  const action = `set the opening hours to ${described}, and to ${whenClosed} orders while closed`;
  return save(shop, admin, { keepsHours, whenClosed, week }, action);
}

export async function setClosedNow(
  shop: Shop,
  admin: User,
  isClosedNow: boolean,
): Promise<Result<OpeningHours>> {
  if (!isAdmin(admin)) return adminsOnly;
  return save(shop, admin, { isClosedNow }, isClosedNow ? "closed the shop" : "reopened the shop");
}

async function save(
  shop: Shop,
  admin: User,
  fields: Partial<OpeningHours>,
  action: string,
): Promise<Result<OpeningHours>> {
  const { db } = shop;
  const before = await openingHours.load(db);
  if (JSON.stringify({ ...before, ...fields }) === JSON.stringify(before)) return ok(before);
  const writes = [
    openingHours.change(db, fields),
    auditWrite(shop, admin.id, action),
    ...eventWrites(shop, hoursChanged, null),
  ];
  const reads = { hours: openingHours.query(db), info: shopInfo.query(db) };
  const { hours, info } = await commit(db, writes, reads);
  // Every customer's page reloads on this news, and so shows or drops the closed sign.
  await shop.live.tellEveryone(shopInfoNews.of([shopInfo.from(info)]));
  return ok(openingHours.from(hours));
}
