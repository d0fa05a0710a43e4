import type { ReactElement } from "react";
import type { EarningsOverview } from "#domain/money/earnings";
import { formatCedis } from "#values/money";
import { plural } from "#values/text";
import { ButtonLink } from "../ui/button";
import { Card } from "../ui/card";
import { DateFact, Facts, MoneyFact } from "../ui/facts";
import { useListAddress } from "../ui/list-address";
import { Message } from "../ui/message";
import { Money } from "../ui/money";

type Props = { earnings: EarningsOverview };

export function AvailableCard({ earnings: { availablePesewas, stoppage } }: Props): ReactElement {
  const move = useListAddress({ move: "" });
  const payOut = useListAddress({ payout: "new" });
  return (
    <section
      aria-label="Available earnings"
      className="wallet-face flex flex-wrap items-center justify-between gap-x-2 gap-y-3 rounded-2xl p-4 min-[360px]:p-5 md:p-8"
    >
      <div className="min-w-0">
        <p className="text-sm text-white/80">Available</p>
        <p aria-live="polite" className="text-2xl/9 font-bold tracking-tight md:text-4xl/12">
          <Money pesewas={availablePesewas} />
        </p>
      </div>
      {availablePesewas > 0 && !stoppage && (
        <div className="flex flex-wrap gap-2">
          <ButtonLink to={move} variant="secondary" size="small" preventScrollReset>
            Move to wallet
          </ButtonLink>
          <ButtonLink to={payOut} variant="secondary" size="small" preventScrollReset>
            Pay out
          </ButtonLink>
        </div>
      )}
    </section>
  );
}

export function PendingCard({ earnings }: Props): ReactElement {
  const { pendingPesewas, undeliveredPesewas, holdHours, nextAvailableAt } = earnings;
  const heldPesewas = pendingPesewas - undeliveredPesewas;
  const when = holdHours > 0 ? `${plural(holdHours, "hour")} after` : "as soon as";
  return (
    <Card>
      <h2 className="flex justify-between gap-3 font-semibold">
        Pending <Money pesewas={pendingPesewas} />
      </h2>
      <p className="mt-1 text-sm text-muted">{`A commission is available ${when} its bundle is delivered.`}</p>
      {pendingPesewas > 0 && (
        <Facts>
          {undeliveredPesewas > 0 && <MoneyFact label="Awaiting delivery" pesewas={undeliveredPesewas} />}
          {heldPesewas > 0 && <MoneyFact label="On hold" pesewas={heldPesewas} />}
          {nextAvailableAt !== null && <DateFact label="Next available" at={nextAvailableAt} />}
        </Facts>
      )}
    </Card>
  );
}

export function DebtNotice({ debtPesewas }: { debtPesewas: number }): ReactElement {
  return (
    <Message tone="warning" className="mb-3">
      {`You owe ${formatCedis(debtPesewas)}, because you have withdrawn more than your earnings now come to, as when a customer gets their money back. Your next earnings repay it first. Nothing is taken from your wallet.`}
    </Message>
  );
}
