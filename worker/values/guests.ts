import { orderStatuses } from "./statuses";

/** The reserved user to whom every guest's orders, payments and transfers belong. */
export const guestAccountId = "guest";

/** Whether an order, payment or transfer is a guest's. */
export function isGuests({ userId }: { userId: string }): boolean {
  return userId === guestAccountId;
}

/** How a guest's purchase stands: before it is paid, and then as its order does. */
export const guestStatuses = ["awaiting_payment", "unpaid", ...orderStatuses] as const;
export type GuestStatus = (typeof guestStatuses)[number];
