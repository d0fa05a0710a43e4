import type { BookRule } from "./rule";
import { byKeys } from "./slices";

export const staffRules: BookRule[] = [
  {
    describe: (topUp) => `The amount counted against a daily limit for top-up ${topUp}`,
    unit: "pesewas",
    slicing: byKeys("staff_approvals.top_up_reference"),
    both: ({ has }) => `select top_up_reference as subject, amount_pesewas as found,
      coalesce((select amount_pesewas from transfers where kind = 'top_up' and cause = top_up_reference
        and actor_id = staff_id), 0) as expected from staff_approvals where ${has("top_up_reference")}`,
  },
  {
    describe: (topUp) => `The daily total recorded with the approval of top-up ${topUp}`,
    unit: "pesewas",
    slicing: byKeys("staff_approvals.staff_id"),
    both: ({ has }) => `select top_up_reference as subject, day_total_pesewas as found,
      sum(amount_pesewas) over (partition by staff_id, day order by day_total_pesewas) as expected
      from staff_approvals where ${has("staff_id")}`,
  },
];
