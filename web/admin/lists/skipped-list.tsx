import type { ReactElement } from "react";
import type { Skipped } from "#values/result";
import { plural } from "#values/text";
import { Message } from "../../ui/message";
import { describeSkipped } from "../orders/order-moves";

/** The rows that a bulk action will leave alone, and why. It sends them as `skipped`, for the report. */
export function SkippedList({ skipped, noun }: { skipped: readonly Skipped[]; noun: string }): ReactElement {
  return (
    <Message tone="warning">
      <input type="hidden" name="skipped" value={JSON.stringify(skipped)} />
      <p>{`${plural(skipped.length, noun)} will be skipped.`}</p>
      {describeSkipped(skipped).map((line) => (
        <p key={line} className="mt-1 font-normal">
          {line}
        </p>
      ))}
    </Message>
  );
}
