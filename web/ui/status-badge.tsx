import type { ReactElement, ReactNode } from "react";
import { capitalised } from "#values/text";
import { classNames } from "./class-names";
import { TONE_CLASSES, type Tone } from "./tone";

const STATUS_TONES: Record<string, Tone> = {
  pending: "warning",
  waiting: "warning",
  frozen: "warning",
  sending: "info",
  processing: "info",
  completed: "success",
  approved: "success",
  paid: "success",
  available: "success",
  active: "success",
  rejected: "danger",
  declined: "danger",
  failed: "danger",
  banned: "danger",
  "out of stock": "danger",
};

/** The status of an order, top-up, product or user, as a word and a colour. */
export function StatusBadge({ status }: { status: string }): ReactElement {
  return <Badge tone={STATUS_TONES[status.toLowerCase()] ?? "neutral"}>{capitalised(status)}</Badge>;
}

export function Badge({ tone, children }: { tone: Tone; children: ReactNode }): ReactElement {
  return (
    <span
      className={classNames(
        "inline-flex items-center gap-1.5 rounded-full px-2.5 py-0.5 text-xs lg:py-1 font-semibold whitespace-nowrap",
        "max-lg:in-data-[place=corner]:whitespace-normal",
        "before:size-1.5 before:shrink-0 before:rounded-full before:bg-current",
        TONE_CLASSES[tone],
      )}
    >
      {children}
    </span>
  );
}
