import { Link } from "@remix-run/react";
import { ScrollText } from "lucide-react";
import type { ReactElement } from "react";
import type { StatementLine } from "#domain/money/wallet";
import { formatCedis } from "#values/money";
import type { Page } from "#values/page";
import { classNames } from "../ui/class-names";
import { DateTime } from "../ui/date-time";
import { NoRecords } from "../ui/empty-state";
import { Money } from "../ui/money";
import { type Column, PagedTable } from "../ui/table";

type Reader = "owner" | "admin";

/** Where each reader opens a record. The reference goes on the end. */
const RECORD_PATHS: Record<Reader, Record<NonNullable<StatementLine["record"]>, string>> = {
  owner: { lot: "/home/lots/", order: "/home/orders/", topUp: "/home/topup?q=", payment: "/home/payments/" },
  admin: {
    lot: "/admin/orders?lot=",
    order: "/admin/orders?q=",
    topUp: "/admin/finance?q=",
    payment: "/admin/payments/",
  },
};

type Props = { page: Page<StatementLine>; reader?: Reader };

export function StatementTable({ page, reader = "owner" }: Props): ReactElement {
  return (
    <PagedTable label="Wallet statement" columns={columnsFor(reader)} page={page}>
      <NoRecords icon={ScrollText}>Each top-up, purchase and refund will be listed here.</NoRecords>
    </PagedTable>
  );
}

function columnsFor(reader: Reader): Column<StatementLine>[] {
  return [
    {
      header: "Date",
      place: "line",
      cell: ({ createdAt }) => <DateTime at={createdAt} className="lg:whitespace-nowrap" />,
    },
    {
      header: "What happened",
      place: "title",
      cell: ({ title }) => <div className="font-semibold">{title}</div>,
    },
    {
      header: "Details",
      place: "fullLine",
      cell: ({ detail }) => detail && <div className="text-muted wrap-anywhere">{detail}</div>,
    },
    {
      header: "Reference",
      place: "end",
      cell: ({ record, reference }) =>
        record ? (
          <Link to={RECORD_PATHS[reader][record] + reference} className="link row-link">
            {reference}
          </Link>
        ) : (
          reference
        ),
    },
    {
      header: "Amount",
      align: "right",
      place: "corner",
      cell: (line) => <Amount {...line} />,
    },
    { header: "Balance after", align: "right", cell: (line) => <Money pesewas={line.balanceAfterPesewas} /> },
  ];
}

/** A debt that is recorded or written off leaves the balance as it is, so its line shows the sum with no sign. */
function Amount({ changePesewas, debtChangePesewas }: StatementLine): ReactElement {
  const text =
    changePesewas === 0
      ? formatCedis(Math.abs(debtChangePesewas))
      : `${changePesewas > 0 ? "+" : ""}${formatCedis(changePesewas)}`;
  return (
    <span
      className={classNames(
        "font-semibold whitespace-nowrap",
        changePesewas > 0 && "text-success",
        debtChangePesewas > 0 && "text-danger",
      )}
    >
      {text}
    </span>
  );
}
