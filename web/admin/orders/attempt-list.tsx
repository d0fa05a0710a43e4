import type { ReactElement } from "react";
import type { AttemptDetails, AttemptState } from "#domain/fulfilment/delivery";
import { formatCedis } from "#values/money";
import { rawReply } from "#values/replies";
import { DateTime } from "../../ui/date-time";
import { RawReply } from "../../ui/raw-reply";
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

export function AttemptList({ attempts }: { attempts: AttemptDetails[] }): ReactElement {
  return (
    <ol aria-label="Attempts" className="grid gap-4">
      {attempts.map(
        ({
          reference,
          supplierReference,
          number,
          supplierLabel,
          state,
          chargePesewas,
          createdAt,
          replies,
        }) => (
          <li key={reference} className="border-t border-line pt-4">
            <div className="flex flex-wrap items-center justify-between gap-2">
              <h3 className="font-semibold">{`Attempt ${number}: ${supplierLabel}`}</h3>
              <Badge tone={STATES[state][1]}>{STATES[state][0]}</Badge>
            </div>
            <p className="text-sm text-muted wrap-anywhere">
              {`${supplierReference} · `}
              <DateTime at={createdAt} />
            </p>
            {chargePesewas !== null && <p className="text-sm">{`Charge: ${formatCedis(chargePesewas)}`}</p>}
            {replies.map((report) => (
              <div key={report.number} className="mt-3 text-sm">
                <p className="wrap-anywhere">{report.sentence}</p>
                <DateTime at={report.createdAt} className="text-xs text-muted" />
                <RawReply text={report.source === "webhook" ? report.reply : rawReply(report.reply)} />
              </div>
            ))}
          </li>
        ),
      )}
    </ol>
  );
}
