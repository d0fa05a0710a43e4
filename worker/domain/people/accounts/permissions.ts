import { type Column, eq, type SQL } from "drizzle-orm";
import { type Refusal, refuse } from "#values/result";
import type { User } from "./user";

export const banned: Refusal = refuse("banned", "This account has been banned. Please contact support.");
export const adminsOnly: Refusal = refuse("forbidden", "Only an admin can do this.");
export const notWithKey: Refusal = refuse("forbidden", "An API key cannot do this. Please sign in.");

export type Role = Pick<User, "level" | "status" | "isOrdersOnly">;

/** What a full Admin has allowed one of the staff, beyond handling orders. */
export type Grants = Pick<User, "mayViewPayments" | "approvalLimitPesewas">;

export const noGrants: Grants = { mayViewPayments: false, approvalLimitPesewas: 0 };

/** Whether the user is a full Admin. Staff (orders-only Admins) are not. */
export function isAdmin(user: Role): boolean {
  return handlesOrders(user) && !user.isOrdersOnly;
}

/** A full Admin or staff. Whatever this guards must hide prices, costs and balances unless `isAdmin`. */
export function handlesOrders(user: Role): boolean {
  return user.level === "Admin" && user.status === "Active";
}

/** May look up top-ups and payments. Whatever this guards must hide balances and totals unless `isAdmin`. */
export function viewsPayments(user: Role & Grants): boolean {
  return decidesTopUps(user) || (handlesOrders(user) && user.mayViewPayments);
}

/** May approve and decline top-ups: a full Admin freely, and staff up to their daily limit. */
export function decidesTopUps(user: Role & Grants): boolean {
  return isAdmin(user) || (handlesOrders(user) && user.approvalLimitPesewas > 0);
}

/** The level whose permissions apply. An API key lives on another server, so it has no admin's powers. */
export function actingLevel({ level, viaKey }: Pick<User, "level" | "viaKey">): User["level"] {
  return viaKey && level === "Admin" ? "Customer" : level;
}

/** Limits a query to the rows that the viewer may see: their own, or everyone's for an admin. */
export function visibleTo(viewer: User, userIdColumn: Column): SQL | undefined {
  return isAdmin(viewer) ? undefined : eq(userIdColumn, viewer.id);
}
