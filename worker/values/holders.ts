/** Who is delivering an order. `restore` means unknown: it was open in a backup that was restored. */
export const holderKinds = ["person", "supplier", "batch", "restore"] as const;

/** The warning that an admin must override to move an order with this holder, if there is one. */
export function holdWarning(kind: (typeof holderKinds)[number] | null): string | undefined {
  if (kind === null || kind === "person") return undefined;
  return kind === "restore"
    ? "This order may have been sent since the backup was made. Settle it under Needs attention."
    : `This order is with a ${kind} and may still be delivered.`;
}

export const giveBackWarning =
  "Give back only what nobody has delivered by hand. A supplier is then sent it, so a mistake buys the bundle twice.";

/** Names an order as it now stands, such as `K7Q2M9XA4B.2`. It changes whenever the order changes hands. */
export function takenVersionOf(order: { reference: string; lastEventNumber: number }): string {
  return `${order.reference}.${order.lastEventNumber}`;
}
