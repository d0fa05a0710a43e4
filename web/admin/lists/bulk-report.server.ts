import { z } from "zod";
import { jsonField } from "../../forms/form.server";
import type { Flash } from "../../http/flash.server";
import { describeSkipped, type SkippedRow } from "../orders/order-moves";

/**
 * The form field that `SkippedList` sends. Its rows are only reported, so that the action changes no more
 * rows than its button said.
 */
export const skippedField = jsonField
  .prefault("[]")
  .pipe(z.array(z.object({ reference: z.string(), refusal: z.object({ message: z.string() }) })));

/** What a bulk action did, followed by each row that it skipped. */
export function bulkReport(done: string, skipped: readonly SkippedRow[]): Flash {
  if (skipped.length === 0) return { tone: "success", text: done };
  return {
    tone: "warning",
    text: [done, `${skipped.length} skipped.`, ...describeSkipped(skipped)].join(" "),
  };
}
