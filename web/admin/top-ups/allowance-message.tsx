import type { ReactElement } from "react";
import type { Allowance } from "#domain/money/top-ups";
import { formatCedis } from "#values/money";
import { Message } from "../../ui/message";

/** Tells one of the staff what they may still approve today. */
export function AllowanceMessage({ limitPesewas, leftPesewas }: Allowance): ReactElement {
  const limit = formatCedis(limitPesewas);
  const text =
    limitPesewas === 0
      ? "You can look top-ups up. An admin approves them."
      : leftPesewas === 0
        ? `You have reached your ${limit} for today. An admin can approve the rest.`
        : `You can approve ${formatCedis(leftPesewas)} more today, of your ${limit}.`;
  return (
    <Message tone={limitPesewas > 0 && leftPesewas === 0 ? "warning" : "info"} className="mb-4">
      {text}
    </Message>
  );
}
