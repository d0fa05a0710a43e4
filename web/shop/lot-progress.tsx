import type { ReactElement } from "react";
import type { LotSummary } from "#domain/orders/lot";
import { formatCedis } from "#values/money";
import { describeProgress } from "#values/outcomes";

export function LotProgress({ summary }: { summary: LotSummary }): ReactElement {
  const { size, counts, paidPesewas, refundedPesewas } = summary;
  const share = (count: number): { width: string } => ({ width: `${(100 * count) / size}%` });
  const notes = [
    paidPesewas !== undefined && `${formatCedis(paidPesewas)} paid.`,
    counts.waiting > 0 && `${counts.waiting.toLocaleString("en")} on the way.`,
    counts.failed > 0 &&
      `${counts.failed.toLocaleString("en")} not delivered, and ${refundedPesewas === undefined ? "the price" : formatCedis(refundedPesewas)} returned to the wallet.`,
  ];
  return (
    <div aria-live="polite">
      <p className="text-2xl font-bold tracking-tight">{describeProgress(counts.delivered, size)}</p>
      <div aria-hidden className="my-3 flex h-2.5 overflow-hidden rounded-full bg-sunken">
        <div className="bg-success transition-[width]" style={share(counts.delivered)} />
        <div className="bg-danger transition-[width]" style={share(counts.failed)} />
      </div>
      <p className="text-sm text-muted">{notes.filter(Boolean).join(" ")}</p>
    </div>
  );
}
