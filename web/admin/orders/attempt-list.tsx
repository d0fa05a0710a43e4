import type { ReactElement } from "react";
import type { AttemptDetails, AttemptState, SupplierReport } from "#domain/fulfilment/delivery";
import { DateTime } from "../../ui/date-time";
import { Badge } from "../../ui/status-badge";
import type { Tone } from "../../ui/tone";

const STATES: Record<AttemptState, [label: string, tone: Tone]> = {
  unknown: ["Not known yet", "warning"],
  accepted: ["Accepted", "info"],
  delivered: ["Delivered", "success"],
  refused: ["Refused", "danger"],
  failed: ["Failed", "danger"],
  put_off: ["Put off", "neutral"],
  not_bought: ["Not bought", "neutral"],
  reversed: ["Failed after delivery", "danger"],
};

const SOURCES: Record<SupplierReport["source"], string> = {
  send: "Sent",
  resend: "Sent again",
  look_up: "Looked up",
  webhook: "Supplier's report",
  admin: "Admin's finding",
};

const OUTCOMES: Record<SupplierReport["outcome"], string> = {
  accepted: "accepted",
  delivered: "delivered",
  repeat: "it has this order already",
  refused: "refused",
  size_not_sold: "does not sell this size",
  number_refused: "refused this number",
  number_busy: "has another order open for this number",
  unknown_upstream: "could not say whether it went",
  out_of_funds: "out of funds",
  too_fast: "too many calls",
  unknown: "no clear answer",
  failed: "failed",
  not_found: "not found",
  not_bought: "not bought",
};

export function AttemptList({ attempts }: { attempts: AttemptDetails[] }): ReactElement {
  return (
    <ol aria-label="Attempts" className="grid gap-4">
      {attempts.map(({ reference, supplierReference, number, supplierLabel, state, createdAt, replies }) => (
        <li key={reference} className="border-t border-line pt-4">
          <div className="flex flex-wrap items-center justify-between gap-2">
            <h3 className="font-semibold">{`Attempt ${number}: ${supplierLabel}`}</h3>
            <Badge tone={STATES[state][1]}>{STATES[state][0]}</Badge>
          </div>
          <p className="text-sm text-muted">
            {`${supplierReference} · `}
            <DateTime at={createdAt} />
          </p>
          {replies.map((report) => (
            <div key={report.number} className="mt-3 text-sm">
              <p className="flex flex-wrap justify-between gap-x-3">
                {`${SOURCES[report.source]}: ${OUTCOMES[report.outcome]}`}
                <DateTime at={report.createdAt} className="text-muted" />
              </p>
              {report.reply && (
                <p className="mt-1 rounded-lg bg-sunken p-2 font-mono text-xs wrap-anywhere">
                  {report.reply}
                </p>
              )}
            </div>
          ))}
        </li>
      ))}
    </ol>
  );
}
