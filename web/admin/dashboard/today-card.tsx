import { Link } from "@remix-run/react";
import type { ReactElement } from "react";
import type { Today } from "#domain/office/dashboard";
import { plural } from "#values/text";
import { Card } from "../../ui/card";
import { Money } from "../../ui/money";

export function TodayCard({ takings }: { takings: NonNullable<Today["takings"]> }): ReactElement {
  const figures = { Sales: takings.salesPesewas, Profit: takings.profitPesewas };
  return (
    <Card title="Today">
      <dl className="flex flex-wrap gap-x-8 gap-y-2">
        {Object.entries(figures).map(([label, pesewas]) => (
          <div key={label}>
            <dt className="text-sm text-muted">{label}</dt>
            <dd className={`text-xl font-bold tracking-tight ${pesewas < 0 ? "text-danger" : ""}`}>
              <Money pesewas={pesewas} />
            </dd>
          </div>
        ))}
      </dl>
      <p className="mt-2 text-sm text-muted">{`From ${plural(takings.count, "order")}, refunds left out.`}</p>
      <Link to="/admin/overview" className="link -mb-3 inline-block py-3 text-sm">
        Compare with other days
      </Link>
    </Card>
  );
}
