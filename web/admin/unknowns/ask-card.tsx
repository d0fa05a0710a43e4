import type { ReactElement } from "react";
import type { Unknowns } from "#domain/fulfilment/delivery";
import { formatDateTime } from "#values/dates";
import { unknownsPath } from "#values/incidents";
import { bundleName } from "#values/networks";
import { plural } from "#values/text";
import { Form, SubmitButton } from "../../forms/form";
import { Card } from "../../ui/card";
import { ExportLinks } from "../../ui/export-links";
import { ShareButtons } from "../../ui/share-buttons";

/** The ways to find out: a look-up, and the list to send to the supplier. */
export function AskCard({ supplier, unknowns }: { supplier: string; unknowns: Unknowns }): ReactElement {
  const { label, canLookUp, total, page } = unknowns;
  const text = [
    `Please check ${plural(page.rows.length, "order")}. Was each delivered, or not bought?`,
    ...page.rows.map(
      (row) =>
        `${row.supplierReference}, ${row.receiver}, ${bundleName(row)}, ${formatDateTime(row.createdAt)}`,
    ),
  ].join("\n");
  return (
    <Card title={`Ask ${label}`} className="mb-4 pb-1">
      <p className="text-sm text-muted">
        Send them this list, then tick the orders below and record their answer.
        {total > page.rows.length &&
          ` The text has this page's ${page.rows.length}, and the files have all ${total.toLocaleString("en")}.`}
      </p>
      <div className="mt-3 flex flex-wrap items-start gap-2">
        <ShareButtons text={text} what="the list" />
        <ExportLinks path={`${unknownsPath(supplier)}/export`} query={{}} />
        {canLookUp && (
          <Form intent="look_up" replace preventScrollReset>
            <SubmitButton variant="soft" size="small">
              Look up all
            </SubmitButton>
          </Form>
        )}
      </div>
      <details>
        <summary className="link w-fit py-3 text-sm">Show the text</summary>
        <textarea
          aria-label="The list as text"
          readOnly
          rows={Math.min(page.rows.length + 2, 8)}
          value={text}
          className="mb-3 w-full rounded-lg bg-sunken p-2 font-mono text-base sm:text-xs"
        />
      </details>
    </Card>
  );
}
