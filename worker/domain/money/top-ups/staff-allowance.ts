// Staff approve top-ups up to a daily total. Their approvals run in different wallets' queues, so only the
// checks of `staff_approvals` can hold that total. The refusals here word what those checks would fail.
import { and, desc, eq, type SQL, sql } from "drizzle-orm";
import { type Database, type Read, read, type Shop, type Write } from "#domain/kernel";
import { hasIncident } from "#domain/kernel/incidents";
import { adminsOnly, isAdmin, type User, users } from "#domain/people/accounts";
import { dayOf } from "#values/dates";
import { formatCedis } from "#values/money";
import { ok, type Refusal, type Result, refuse } from "#values/result";
import { staffApprovals, topUps } from "./tables";

/** One of the staff, on one Ghana day. */
export interface StaffDay {
  staffId: string;
  day: string;
}

export interface Allowance {
  limitPesewas: number;
  approvedPesewas: number;
  leftPesewas: number;
}

export interface StaffApprovals extends Allowance {
  /** Today's latest, newest first. */
  approvals: { reference: string; username: string; amountPesewas: number }[];
}

/** What the rules for staff need to know, about them and about one top-up. */
export type StaffFacts = Allowance & { isOwn: boolean; isRestored: boolean };

export const maxApprovalsListed = 100;

export const ownTopUp: Refusal = refuse(
  "forbidden",
  "You cannot decide your own top-up. An admin or another of the staff must.",
);

/** Null for a full Admin, who has no limit. */
export function staffDayOf({ now }: Shop, approver: User): StaffDay | null {
  return isAdmin(approver) ? null : { staffId: approver.id, day: dayOf(now()) };
}

/** What the user may still approve today. Null for a full Admin. */
export async function getAllowance(shop: Shop, user: User): Promise<Allowance | null> {
  const staffDay = staffDayOf(shop, user);
  if (!staffDay) return null;
  return (await allowanceQuery(shop.db, staffDay))[0] ?? null;
}

export async function getStaffApprovals(
  { db, now }: Shop,
  admin: User,
  staffId: string,
): Promise<Result<StaffApprovals | null>> {
  if (!isAdmin(admin)) return adminsOnly;
  const staffDay = { staffId, day: dayOf(now()) };
  const { topUpReference: reference, amountPesewas } = staffApprovals;
  const { allowance, approvals } = await read(db, {
    allowance: allowanceQuery(db, staffDay),
    approvals: db
      .select({ reference, username: users.username, amountPesewas })
      .from(staffApprovals)
      .innerJoin(users, eq(users.id, staffApprovals.userId))
      .where(isOn(staffDay))
      .orderBy(desc(staffApprovals.dayTotalPesewas))
      .limit(maxApprovalsListed),
  });
  return ok(allowance[0] ? { ...allowance[0], approvals } : null);
}

/** No row without a `StaffDay`, since no rule for staff binds a full Admin. */
export function staffFactsQuery(db: Database, given: StaffDay | null, reference: string): Read<StaffFacts[]> {
  const staffDay = given ?? { staffId: "", day: "" };
  return db
    .select({
      ...allowanceColumns(staffDay),
      isOwn: sql`${topUps.userId} = ${staffDay.staffId}`.mapWith(Boolean).as("is_own"),
      isRestored: sql`${hasIncident("restored_top_up", sql`${reference}`)}`
        .mapWith(Boolean)
        .as("is_restored"),
    })
    .from(topUps)
    .where(given ? eq(topUps.reference, reference) : sql`false`);
}

/** Why staff may not approve a top-up for this amount, or decline it if the amount is null. */
export function refuseStaffDecision(facts: StaffFacts, amountPesewas: number | null): Refusal | undefined {
  if (facts.limitPesewas === 0) return adminsOnly;
  if (facts.isOwn) return ownTopUp;
  if (amountPesewas === null) return undefined;
  if (facts.isRestored) {
    const message =
      "The shop was restored from a backup while this was waiting, so an admin must approve it.";
    return refuse("forbidden", message);
  }
  if (amountPesewas <= facts.leftPesewas) return undefined;
  return refuse(
    "over_daily_limit",
    `${formatCedis(amountPesewas)} is more than the ${formatCedis(facts.leftPesewas)} left of your ${formatCedis(facts.limitPesewas)} for today. An admin can approve it or raise your limit, which starts again at midnight.`,
  );
}

/** The total and the limit are read inside the transaction, so a rival approval or a lowered limit fails it. */
export function staffApprovalWrite(
  db: Database,
  staffDay: StaffDay,
  { reference, userId, amountPesewas }: { reference: string; userId: string; amountPesewas: number },
): Write {
  return db.insert(staffApprovals).values({
    ...staffDay,
    topUpReference: reference,
    userId,
    amountPesewas,
    dayTotalPesewas: sql`${approvedOn(staffDay)} + ${amountPesewas}`,
    limitPesewas: limitOf(staffDay),
  });
}

function allowanceQuery(db: Database, staffDay: StaffDay): Read<Allowance[]> {
  return db.select(allowanceColumns(staffDay)).from(users).where(eq(users.id, staffDay.staffId));
}

function allowanceColumns(staffDay: StaffDay): Record<keyof Allowance, SQL.Aliased<number>> {
  return {
    limitPesewas: limitOf(staffDay).as("limit_pesewas"),
    approvedPesewas: approvedOn(staffDay).as("approved_pesewas"),
    leftPesewas: sql<number>`max(0, ${limitOf(staffDay)} - ${approvedOn(staffDay)})`.as("left_pesewas"),
  };
}

function limitOf({ staffId }: StaffDay): SQL<number> {
  return sql`coalesce((select staff.approval_limit_pesewas from ${users} staff
    where staff.id = ${staffId} and staff.level = 'Admin' and staff.status = 'Active'), 0)`;
}

function approvedOn(staffDay: StaffDay): SQL<number> {
  return sql`(select coalesce(max(day_total_pesewas), 0) from ${staffApprovals} where ${isOn(staffDay)})`;
}

function isOn({ staffId, day }: StaffDay): SQL | undefined {
  return and(eq(staffApprovals.staffId, staffId), eq(staffApprovals.day, day));
}
