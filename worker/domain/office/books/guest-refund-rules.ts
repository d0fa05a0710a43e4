import type { BookRule } from "./rule";
import { byKeys, unsliced } from "./slices";

const owed = "(refund.amount_pesewas - refund.reversed_pesewas)";
const slicing = byKeys("guest_refunds.reference");

const outcomeRules = (
  [
    ["refund through Paystack", "guest_refund", "paid"],
    ["refund by hand", "guest_refund_by_hand", "paid_by_hand"],
    ["cancelled refund", "guest_refund_kept", "kept"],
  ] as const
).map(
  ([name, kind, state]): BookRule => ({
    describe: (reference) => `The guest's ${name} for ${reference}`,
    unit: "pesewas",
    slicing,
    found: ({ has }) =>
      `select cause || ' of user ' || user_id, amount_pesewas from transfers where kind = '${kind}' and ${has("cause")}`,
    expected: ({ has }) => `select reference || ' of user guest', ${owed} from guest_refunds as refund
      where state = '${state}' and ${has("reference")}`,
  }),
);

export const guestRefundRules: BookRule[] = [
  {
    describe: () => "What is owed to guests",
    unit: "pesewas",
    slicing: unsliced,
    found: () => "select 'guests', balance_pesewas from users where id = 'guest'",
    expected: () => `select 'guests', ${owed} from guest_refunds as refund where closed_at is null`,
  },
  {
    describe: (reference) => `What a guest was owed for ${reference}`,
    unit: "pesewas",
    slicing,
    // Only a payment's last row can have met a reversal, since one bars any correction.
    both: ({ has }) => `select refund.reference as subject, iif(state = 'reversed', 0, ${owed}) as found,
      coalesce(is_refunded * (orders.price_pesewas - orders.reversed_pesewas), credited_pesewas - kept_fee_pesewas)
        - iif(state = 'corrected', 0, taken_back_pesewas) as expected
      from guest_refunds as refund cross join payments on payments.reference = payment_reference
      left join orders on orders.reference = refund.order_reference where ${has("refund.reference")}`,
  },
  {
    describe: (order) => `The price of the order that replaced ${order}`,
    unit: "pesewas",
    slicing,
    both: ({
      has,
    }) => `select refund.reference as subject, coalesce(price_pesewas, 0) as found, ${owed} as expected
      from guest_refunds as refund left join orders on orders.reference = replacement_reference
      where state = 'corrected' and ${has("refund.reference")}`,
  },
  ...outcomeRules,
];
