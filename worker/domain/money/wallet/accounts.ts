export type Account = "wallet" | "momo" | "card" | "sales" | "fees" | "adjustments" | "losses";

/** Each kind of transfer, and the two accounts that it moves money between. */
export const transferKinds = {
  top_up: { from: "momo", to: "wallet" },
  momo_reversal: { from: "wallet", to: "momo" },
  /** The part of a mobile-money reversal that the wallet could not cover. */
  momo_loss: { from: "losses", to: "momo" },
  purchase: { from: "wallet", to: "sales" },
  refund: { from: "sales", to: "wallet" },
  credit: { from: "adjustments", to: "wallet" },
  debit: { from: "wallet", to: "adjustments" },
  card_payment: { from: "card", to: "wallet" },
  card_fee: { from: "wallet", to: "fees" },
  card_reversal: { from: "wallet", to: "card" },
  /** The part of a reversal that the wallet could not cover. */
  card_loss: { from: "losses", to: "card" },
  /** Such a loss, repaid from the refund of the order that the payment bought. */
  card_recovery: { from: "wallet", to: "losses" },
} as const satisfies Record<string, { from: Account; to: Account }>;

export type TransferKind = keyof typeof transferKinds;

/** What a transfer does to its user's balance. */
export function balanceChange(transfer: { kind: TransferKind; amountPesewas: number }): number {
  const { from, to }: { from: Account; to: Account } = transferKinds[transfer.kind];
  if (to === "wallet") return transfer.amountPesewas;
  return from === "wallet" ? -transfer.amountPesewas : 0;
}
