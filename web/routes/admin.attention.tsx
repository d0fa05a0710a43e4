import { useLoaderData } from "@remix-run/react";
import { CircleCheck } from "lucide-react";
import type { ReactElement } from "react";
import { z } from "zod";
import { connectedSuppliers, supplierLabel } from "#domain/fulfilment/suppliers";
import { applyRemedy, listIncidents } from "#domain/office/inbox";
import { incidentKindNames, incidentKinds, remedies, remedyNames } from "#values/incidents";
import { Group } from "../admin/inbox/group";
import { describeSkipped } from "../admin/orders/order-moves";
import { chosen } from "../http/list-query.server";
import { valueOrErrorPage } from "../http/refusal.server";
import { forStaff } from "../http/route.server";
import { pageTitle } from "../layout/root-data";
import type { LiveHandle } from "../live/use-live-updates";
import { Confirm } from "../ui/confirm";
import { EmptyState } from "../ui/empty-state";
import { Field, type Option, Select } from "../ui/field";
import { PageHeader } from "../ui/page-header";

export { clientAction } from "../forms/client-action";
export { ErrorView as ErrorBoundary } from "../ui/error-view";
export const meta = pageTitle("Needs attention");
export const handle: LiveHandle = { live: ["attentionUpdated"] };

const HERE = "/admin/attention";

/** `?trouble=&remedy=&subjects=&attempt=` opens the confirmation. `trouble` is the kind of incident. */
export const loader = forStaff.loader(async ({ shop, admin, url }) => {
  const groups = valueOrErrorPage(await listIncidents(shop, admin));
  const [kind, remedy] = [chosen(url, "trouble", incidentKindNames), chosen(url, "remedy", remedyNames)];
  const subjects = url.searchParams.get("subjects")?.split(",");
  const attempt = url.searchParams.get("attempt") ?? "";
  return {
    groups,
    asking: kind && remedy && subjects ? { trouble: kind, remedy, subjects, attempt } : null,
    suppliers: connectedSuppliers(shop).map((name): Option => [name, supplierLabel(shop, name)]),
  };
});

const schema = z.object({
  trouble: z.enum(incidentKindNames),
  remedy: z.enum(remedyNames),
  subjects: z.array(z.string()),
  supplier: z.string().optional(),
  attempt: z.string().optional(),
  reason: z.string().optional(),
  idempotencyKey: z.string(),
});

export const action = forStaff.action(schema, async ({ shop, admin, input, refuse, finish }) => {
  const { trouble: kind, supplier, ...rest } = input;
  const applied = await applyRemedy(shop, admin, { ...rest, kind, supplier: supplier || undefined });
  if (!applied.ok) return refuse(applied);
  const { count, skipped } = applied.value;
  const text = `${remedies[input.remedy].done}: ${count} of ${count + skipped.length}.`;
  return finish(HERE, {
    tone: skipped.length > 0 ? "warning" : "success",
    text: [text, ...describeSkipped(skipped)].join(" "),
  });
});

export default function Attention(): ReactElement {
  const { groups, asking, suppliers } = useLoaderData<typeof loader>();
  return (
    <>
      <PageHeader title="Needs attention" description="What the shop will not decide without you." />
      <div className="flex flex-col gap-4">
        {groups.map((group) => (
          <Group key={group.kind} group={group} />
        ))}
      </div>
      {groups.length === 0 && (
        <EmptyState icon={CircleCheck} title="Nothing needs you">
          Refused orders, lost replies, odd payments and failed messages will be listed here.
        </EmptyState>
      )}
      {asking && (
        <Confirm
          title={`${remedies[asking.remedy].label}${asking.subjects.length > 1 ? `: all ${asking.subjects.length}` : ""}?`}
          close={HERE}
          confirmLabel="Confirm"
          danger={remedies[asking.remedy].danger}
          values={asking}
          fields={["reason", "supplier"]}
          movesMoney
        >
          {!["job", "shop"].includes(incidentKinds[asking.trouble].about) && (
            <p className="line-clamp-3 font-semibold">{asking.subjects.join(", ")}</p>
          )}
          <p className="text-sm text-muted">{remedies[asking.remedy].effect}</p>
          {asking.remedy === "retry" && (
            <Select name="supplier" label="Supplier" options={suppliers}>
              <option value="">Its route, from the start</option>
            </Select>
          )}
          {asking.remedy === "reject" && (
            <Field name="reason" label="Reason" hint="Optional. The buyer sees it." autoComplete="off" />
          )}
        </Confirm>
      )}
    </>
  );
}
