import type { ReactElement } from "react";
import type { LotSummary } from "#domain/selling/orders";
import { formatCedis } from "#values/money";
import { describeProgress } from "#values/outcomes";

export function LotProgress({ summary }: { summary: LotSummary }): ReactElement {
  const { size, counts, paidPesewas, refundedPesewas } = summary;
  const share = (count: number): string => `${(100 * count) / size}%`;
  const notes = [
    paidPesewas !== undefined && `${formatCedis(paidPesewas)} paid.`,
    counts.waiting > 0 && `${counts.waiting.toLocaleString("en")} on the way.`,
    counts.failed > 0 &&
      `${counts.failed.toLocaleString("en")} not delivered, and ${refundedPesewas === undefined ? "the price" : formatCedis(refundedPesewas)} returned to the wallet.`,
  ];
  return (
    <div aria-live="polite">
      <p className="text-2xl font-bold tracking-tight">{describeProgress(counts.delivered, size)}</p>
      {/* An SVG, since the content security policy allows no style attribute to set a width. */}
      <svg aria-hidden="true" className="my-3 h-2.5 w-full overflow-hidden rounded-full bg-sunken">
        <rect
          className="fill-danger transition-[width]"
          height="100%"
          width={share(counts.delivered + counts.failed)}
        />
        <rect className="fill-success transition-[width]" height="100%" width={share(counts.delivered)} />
      </svg>
      <p className="text-sm text-muted">{notes.filter(Boolean).join(" ")}</p>
    </div>
  );
}
