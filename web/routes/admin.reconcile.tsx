import { useLoaderData } from "@remix-run/react";
import { CircleCheck } from "lucide-react";
import type { ReactElement } from "react";
import { getReconciliation, type Reconciliation } from "#domain/office/recovery";
import { describeSince } from "#values/reconciliation";
import { ByHandCard } from "../admin/reconcile/by-hand-card";
import { FinishCard } from "../admin/reconcile/finish-card";
import { PaystackCard } from "../admin/reconcile/paystack-card";
import { reconcileSchema, runReconcileAction } from "../admin/reconcile/reconcile-actions.server";
import { StepDialog } from "../admin/reconcile/step-dialog";
import { requireKey } from "../forms/address-key.server";
import { Form, SubmitButton } from "../forms/form";
import { StrayRefusal } from "../forms/stray-refusal";
import { valueOrErrorPage } from "../http/refusal.server";
import { forAdmins } from "../http/route.server";
import { pageTitle } from "../layout/root-data";
import { Card } from "../ui/card";
import { EmptyState } from "../ui/empty-state";
import { Field } from "../ui/field";
import { Message } from "../ui/message";
import { PageHeader } from "../ui/page-header";

export { clientAction } from "../forms/client-action";
export { ErrorView as ErrorBoundary } from "../ui/error-view";
export const meta = pageTitle("Reconcile");

export const loader = forAdmins.loader(async (visit) => {
  const { shop, admin, url } = visit;
  // Every other step names its record, which can be settled only once.
  if (url.searchParams.get("step") === "add") requireKey(visit);
  const search = url.searchParams.get("q")?.trim() ?? "";
  return { state: valueOrErrorPage(await getReconciliation(shop, admin, search)), search };
});

export const action = forAdmins.action(reconcileSchema, runReconcileAction);

export default function Reconcile(): ReactElement {
  const { state, search } = useLoaderData<typeof loader>();
  return (
    <>
      <PageHeader
        title="Reconcile"
        description={
          state &&
          `The restored books lack what was sent since ${describeSince(state.since)}. Payouts, moves of earnings and guests' refunds are stopped until you finish here.`
        }
        back={{ to: "/admin/attention", label: "Needs attention" }}
      />
      {state ? (
        <Steps state={state} search={search} />
      ) : (
        <EmptyState icon={CircleCheck} title="There is nothing to reconcile">
          This page is needed only after a restore.
        </EmptyState>
      )}
      <StrayRefusal />
    </>
  );
}

function Steps({ state, search }: { state: Reconciliation; search: string }): ReactElement {
  return (
    <div className="flex flex-col gap-4">
      {!state.hasHistory && (
        <Message tone="info">
          The backup has no guests and no earnings. Unless they began after it, go straight to Finish.
        </Message>
      )}
      {(state.hasMore || search) && (
        <Card>
          <Form method="get">
            <Field
              name="q"
              type="search"
              label="Whole reference, or phone number"
              hint={
                search
                  ? "Only its records are listed. Empty this to see all."
                  : "A list is too long to show in full."
              }
              defaultValue={search}
            />
            <div>
              <SubmitButton variant="secondary">Search</SubmitButton>
            </div>
          </Form>
        </Card>
      )}
      <PaystackCard state={state} />
      <ByHandCard state={state} />
      <FinishCard state={state} />
      <StepDialog state={state} />
    </div>
  );
}
