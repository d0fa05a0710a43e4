/** Who is delivering an order. `restore` means unknown: it was open in a backup that was restored. */
export const holderKinds = ["person", "supplier", "batch", "restore"] as const;

/** The warning that an admin must override to move an order with this holder, if there is one. */
export function holdWarning(kind: (typeof holderKinds)[number] | null): string | undefined {
  if (kind === null || kind === "person") return undefined;
  return kind === "restore"
    ? "This order may have been sent since the backup was made. Settle it under Needs attention."
    : `This order is with a ${kind} and may still be delivered.`;
}
