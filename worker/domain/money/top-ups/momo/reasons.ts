/** Why a message is not trusted. */
export const distrustReasons = {
  wrong_sender: "It did not come from MTN's or Telecel's sender name.",
  no_chain: "This account's balance had not been entered, so there was nothing to check it against.",
  before_start: "It was still unproven when the balance was entered again.",
  no_balance: "It states no balance to check.",
  unreadable: "Its amount could not be read, or does not square with its fee.",
  gap: "Its balance does not follow from the last trusted one. A message may be late, or this one false.",
  fork: "Another message already follows from the same balance, so one of the two may be false.",
  after_fork:
    "Two messages contradicted each other, so this account's balances prove nothing. It may be false.",
  repeated_id: "Another payment has the same transaction ID.",
} as const;

/** Why a message waits for an admin. */
export const reviewReasons = {
  ...distrustReasons,
  unmatched: "It carries no top-up code, and nobody has claimed it.",
  unknown_wording:
    "The balance rose by its amount, but its wording is new to the shop. Credit it if it is a customer's payment.",
  reversed: "The network may be taking this payment back, so only an admin can credit it.",
  several_codes: "It carries the codes of more than one user.",
  several_claims: "More than one user has claimed it.",
  claimed_by_staff: "It was claimed by one of the staff, who can look up other people's payments.",
  wrong_amount: "It was claimed with another amount.",
  maybe_approved: "A top-up that was approved by hand may be this same payment.",
  approval_differs:
    "It was taken for a top-up approved by hand, but the amount, user or date differs. Correct the wallet under Topups if need be.",
  unbound: "Its match to a top-up was undone, so only an admin can credit it.",
  over_payment_ceiling: "It is over the ceiling for one payment.",
  over_daily_ceiling: "It would have passed the day's ceiling.",
  restored: "Its top-up was pending when the shop was restored from a backup.",
  banned: "Its user is banned.",
} as const;

export type DistrustReason = keyof typeof distrustReasons;
export type ReviewReason = keyof typeof reviewReasons;

/** `ignored` is for a message that adds nothing: noise, a reworded repeat, or one that an admin dismissed. */
export type Trust = "trusted" | "ignored" | DistrustReason;

/** Whether it is held at a gap, where a late message can still make it trusted. */
export function isHeld(trust: Trust): boolean {
  return trust === "gap";
}
