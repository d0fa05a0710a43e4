import { ArrowRight, Check, Undo2, X } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import type { TimelineEntry } from "#domain/selling/orders";
import { isGuests } from "#values/guests";
import { type OrderState, type ShownStatus, shownStatus } from "#values/outcomes";
import { DateTime } from "../ui/date-time";
import { TONE_CLASSES } from "../ui/tone";

const STEPS = {
  placed: { title: "Paid", icon: Check, tone: "success" },
  processing: { title: "Being sent", icon: Check, tone: "success" },
  handed_over: { title: "Passed on", icon: ArrowRight, tone: "neutral" },
  completed: { title: "Delivered", icon: Check, tone: "success" },
  rejected: { title: "Rejected and refunded", icon: X, tone: "danger" },
  cancelled: { title: "Cancelled and refunded", icon: X, tone: "neutral" },
  payment_reversed: { title: "Money sent back by Paystack", icon: Undo2, tone: "warning" },
  refunded: { title: "Refunded", icon: Undo2, tone: "info" },
} as const;

/** A guest's money does not go back with the order's step, but when its own refund is paid. */
const GUEST_STEPS = {
  ...STEPS,
  rejected: { ...STEPS.rejected, title: "Rejected" },
  refunded: { ...STEPS.refunded, title: "Marked as not delivered" },
};

const STILL_TO_COME: Record<ShownStatus, Record<string, string>> = {
  pending: { Sending: "Not yet", Delivery: "Not yet" },
  sending: { Sending: "Under way", Delivery: "Not yet" },
  processing: { Delivery: "Not yet" },
  completed: {},
  rejected: {},
  cancelled: {},
};

export function Timeline({
  entries,
  order,
}: {
  /** An admin's entries also say who acted: a username, or null for the shop itself. */
  entries: (TimelineEntry & { actor?: string | null })[];
  order: OrderState & { userId: string };
}): ReactElement {
  return (
    <ol>
      {entries.map(({ number, kind, note, createdAt, actor }) => {
        const { title, icon: Icon, tone } = (isGuests(order) ? GUEST_STEPS : STEPS)[kind];
        return (
          <Step key={number} markerClass={TONE_CLASSES[tone]} marker={<Icon size={16} strokeWidth={2.5} />}>
            {/* A hand-over may be a refusal, or only a supplier's news, so its note speaks for it. */}
            {!(kind === "handed_over" && note) && <p className="font-semibold">{title}</p>}
            {note && <p className="text-sm wrap-anywhere">{note}</p>}
            {actor !== undefined && (
              <p className="text-sm text-muted wrap-anywhere">{`By ${actor ?? "the shop"}`}</p>
            )}
            <DateTime at={createdAt} className="text-sm text-muted" />
          </Step>
        );
      })}
      {Object.entries(STILL_TO_COME[shownStatus(order)]).map(([title, progress]) => (
        <Step key={title} markerClass="border-2 border-dashed border-line">
          <p className="text-muted">{title}</p>
          <p className="text-sm text-muted">{progress}</p>
        </Step>
      ))}
    </ol>
  );
}

function Step(props: { markerClass: string; marker?: ReactNode; children: ReactNode }): ReactElement {
  return (
    <li className="relative flex gap-3 pb-5 before:absolute before:top-8 before:bottom-1 before:left-3.25 before:w-0.5 before:bg-line last:pb-0 last:before:hidden">
      <span className={`grid size-7 shrink-0 place-items-center rounded-full ${props.markerClass}`}>
        {props.marker}
      </span>
      <div className="min-w-0">{props.children}</div>
    </li>
  );
}
