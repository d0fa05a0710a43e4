import { isAdmin, type User, viewsPayments } from "#domain/people/accounts";
import type { Access } from "./section";

export function accessOf(admin: User): Access {
  return { isAdmin: isAdmin(admin), looksUpMoney: viewsPayments(admin) };
}
