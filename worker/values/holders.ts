/** Who has an order. `restore` is nobody known: it was open in a backup, and its story since is lost. */
export const holderKinds = ["person", "supplier", "batch", "restore"] as const;

/** Why moving an order with this holder takes force, if it does. */
export function holdWarning(kind: (typeof holderKinds)[number] | null): string | undefined {
  if (kind === null || kind === "person") return undefined;
  return kind === "restore"
    ? "This order may have been sent since the backup was made. Settle it under Needs attention."
    : `This order is with a ${kind} and may still be delivered.`;
}
