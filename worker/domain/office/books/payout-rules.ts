import type { BookRule } from "./rule";
import { byKeys } from "./slices";

const isOpen = "+status in ('pending', 'sending', 'awaiting_code')";
const wasPaid =
  "exists (select 1 from payout_events where payout_reference = reference and payout_events.status = 'paid')";

/** Each kind of transfer, and the payouts that must have exactly one of it. */
const transferRules = (
  [
    ["debit", "payout_request", "true"],
    ["transfer", "payout", `not is_by_hand and (+status = 'paid' or (+status = 'failed' and ${wasPaid}))`],
    ["payment by hand", "payout_by_hand", "is_by_hand and +status = 'paid'"],
    ["reversal", "payout_reversal", `+status = 'failed' and ${wasPaid}`],
    ["return", "payout_return", "+status in ('declined', 'cancelled', 'failed')"],
  ] as const
).map(
  ([name, kind, condition]): BookRule => ({
    describe: (payout) => `The ${name} for payout ${payout}`,
    unit: "pesewas",
    slicing: byKeys("payouts.reference"),
    found: ({ has }) =>
      `select cause || ' of user ' || user_id, amount_pesewas from transfers where kind = '${kind}' and ${has("cause")}`,
    expected: ({ has }) => `select reference || ' of user ' || user_id, amount_pesewas from payouts
      where ${condition} and ${has("reference")}`,
  }),
);

export const payoutRules: BookRule[] = [
  ...transferRules,
  {
    describe: (user) => `The money held for the open payouts of user ${user}`,
    unit: "pesewas",
    slicing: byKeys("transfers.user_id", "payouts.user_id"),
    found: ({
      has,
    }) => `select user_id, iif(to_account = 'payouts', amount_pesewas, -amount_pesewas) from transfers
      where 'payouts' in (from_account, to_account) and ${has("user_id")}`,
    expected: ({ has }) =>
      `select user_id, amount_pesewas from payouts where ${isOpen} and ${has("user_id")}`,
  },
  {
    describe: (payout) => `The number of the last event of payout ${payout}`,
    unit: "count",
    slicing: byKeys("payouts.reference"),
    found: ({ has }) => `select payout_reference || ' as ' || status, max(number) from payout_events
      where ${has("payout_reference")} group by payout_reference`,
    expected: ({ has }) =>
      `select reference || ' as ' || status, last_event_number from payouts where ${has("reference")}`,
  },
];
