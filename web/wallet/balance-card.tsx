import type { ReactElement, ReactNode } from "react";
import { useShopper } from "../layout/use-shopper";
import { Money } from "../ui/money";

type Props = { label: string; note?: ReactNode; children?: ReactNode };

export function BalanceCard({ label, note, children }: Props): ReactElement {
  const { balancePesewas, debtNotice } = useShopper();
  return (
    <section
      aria-label={label}
      className="wallet-face flex flex-wrap items-center justify-between gap-x-2 gap-y-3 rounded-2xl p-4 min-[360px]:p-5 md:p-8"
    >
      <div className="min-w-0">
        <p className="text-sm text-white/80">{label}</p>
        <p aria-live="polite" className="text-2xl/9 font-bold tracking-tight md:text-4xl/12">
          <Money pesewas={balancePesewas} />
        </p>
        {note && <p className="mt-1 text-sm text-white/80 max-md:hidden">{note}</p>}
      </div>
      {children}
      {debtNotice && <p className="w-full text-sm font-semibold">{debtNotice}</p>}
    </section>
  );
}
