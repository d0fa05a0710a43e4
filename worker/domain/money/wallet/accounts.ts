/** `wallet`, `earnings` and `payouts` are owed to the transfer's user, and `debt` by them. The rest are the shop's own. */
export type Account =
  | "wallet"
  | "earnings"
  | "payouts"
  | "debt"
  | "momo"
  | "card"
  | "sales"
  | "fees"
  | "commissions"
  | "adjustments"
  | "losses";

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
  /** The part of a debit or a reversal that the wallet could not cover, when the user is to repay it. */
  debit_debt: { from: "debt", to: "adjustments" },
  momo_debt: { from: "debt", to: "momo" },
  card_debt: { from: "debt", to: "card" },
  debt_repayment: { from: "wallet", to: "debt" },
  debt_write_off: { from: "losses", to: "debt" },
  /** What a guest was owed, sent back through Paystack or by an admin. */
  guest_refund: { from: "wallet", to: "card" },
  guest_refund_by_hand: { from: "wallet", to: "momo" },
  /** What a guest was owed for a bundle that then arrived after all. */
  guest_refund_kept: { from: "wallet", to: "adjustments" },
  /** Only these two cross between earnings and the shop's income, and nothing leads from a wallet to earnings. */
  commission: { from: "commissions", to: "earnings" },
  commission_reversal: { from: "earnings", to: "commissions" },
  earnings_move: { from: "earnings", to: "wallet" },
  /** A payout leaves earnings when it is asked for, and waits in `payouts` until it is paid or returned. */
  payout_request: { from: "earnings", to: "payouts" },
  payout_return: { from: "payouts", to: "earnings" },
  payout: { from: "payouts", to: "card" },
  payout_by_hand: { from: "payouts", to: "momo" },
  /** Paystack took back a transfer that it had called paid. */
  payout_reversal: { from: "card", to: "payouts" },
} as const satisfies Record<string, { from: Account; to: Account }>;

export type TransferKind = keyof typeof transferKinds;

type Ends<Kind extends TransferKind> = (typeof transferKinds)[Kind]["from" | "to"];
/** The kinds of transfer that enter or leave the account. */
export type KindOf<Name extends Account> = {
  [Kind in TransferKind]: Name extends Ends<Kind> ? Kind : never;
}[TransferKind];

type Amount = { kind: TransferKind; amountPesewas: number };

/** What a transfer does to its user's balance. */
export function balanceChange(transfer: Amount): number {
  return accountChange("wallet", transfer);
}

/** What a transfer adds to what its user owes the shop. */
export function debtChange(transfer: Amount): number {
  return 0 - accountChange("debt", transfer);
}

/** What a transfer adds to the money that its user has sent to the shop. A payout takes nothing from that. */
export function paidInChange(transfer: Amount): number {
  if (accountChange("payouts", transfer) !== 0) return 0;
  return 0 - accountChange("momo", transfer) - accountChange("card", transfer);
}

/** What a transfer adds to an account, which is negative if it leaves it. */
export function accountChange(account: Account, { kind, amountPesewas }: Amount): number {
  const { from, to }: { from: Account; to: Account } = transferKinds[kind];
  if (to === account) return amountPesewas;
  return from === account ? -amountPesewas : 0;
}
