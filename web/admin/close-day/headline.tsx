import { Link } from "@remix-run/react";
import type { ReactElement } from "react";
import type { DayClose } from "#domain/office/day-close";
import { formatDay, formatTime } from "#values/dates";
import { formatCedis } from "#values/money";
import { plural } from "#values/text";
import { weekdayOf } from "#values/weekdays";
import { Card } from "../../ui/card";

export function Headline({ day, asAt, moneyInPesewas, sales }: DayClose): ReactElement {
  const figures = { "Money in": moneyInPesewas, Sales: sales.salesPesewas, Profit: sales.profitPesewas };
  const period = `?from=${day}&to=${day}`;
  return (
    <Card
      title={`${weekdayOf(Date.parse(day))} ${formatDay(day)}${asAt ? `, up to ${formatTime(asAt)}` : ""}`}
    >
      <dl className="-mt-1 gap-x-10 sm:flex">
        {Object.entries(figures).map(([label, pesewas]) => (
          <div key={label} className="items-baseline justify-between max-sm:flex">
            <dt className="text-sm text-muted">{label}</dt>
            <dd className="text-xl font-bold tracking-tight md:text-2xl">{formatCedis(pesewas)}</dd>
          </div>
        ))}
      </dl>
      <p className="mt-2 text-sm text-muted">
        {`${plural(sales.count, "order")} sold. Money in is what the shop credited. These agree with `}
        <Link to={`/admin/books${period}`} className="link underline">
          Books
        </Link>
        {" and "}
        <Link to={`/admin/profit${period}`} className="link underline">
          Profit
        </Link>
        .
      </p>
    </Card>
  );
}
