/** The reserved user to whom every guest's orders, payments and transfers belong. */
export const guestAccountId = "guest";

/** Whether an order, payment or transfer is a guest's. */
export function isGuests({ userId }: { userId: string }): boolean {
  return userId === guestAccountId;
}
