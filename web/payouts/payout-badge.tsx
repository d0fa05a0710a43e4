import type { ReactElement } from "react";
import { type PayoutStatus, payoutStatusLabels } from "#values/payouts";
import { Badge } from "../ui/status-badge";
import type { Tone } from "../ui/tone";

const TONES: Record<PayoutStatus, Tone> = {
  pending: "warning",
  sending: "info",
  awaiting_code: "warning",
  paid: "success",
  declined: "danger",
  cancelled: "neutral",
  failed: "danger",
};

export function PayoutBadge({ status }: { status: PayoutStatus }): ReactElement {
  return <Badge tone={TONES[status]}>{payoutStatusLabels[status]}</Badge>;
}
