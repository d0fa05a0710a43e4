import { useLoaderData, useSearchParams } from "@remix-run/react";
import type { ReactElement } from "react";
import { getConnections } from "#domain/office/connections";
import { act, schema } from "../admin/connections/actions.server";
import { ConnectionCard } from "../admin/connections/connection-card";
import { KeyDialog, RegisterDialog, RemoveDialog } from "../admin/connections/key-dialogs";
import { RestoredKeysCard } from "../admin/connections/restored-keys-card";
import { SecretDialog } from "../admin/connections/secret-dialog";
import { valueOrErrorPage } from "../http/refusal.server";
import { forAdmins } from "../http/route.server";
import { pageTitle } from "../layout/root-data";
import { PageHeader } from "../ui/page-header";

export { clientAction } from "../forms/client-action";
export { ErrorView as ErrorBoundary } from "../ui/error-view";
export const meta = pageTitle("Connections");

export const loader = forAdmins.loader(async ({ shop, admin }) => {
  const { services, needsCode } = valueOrErrorPage(await getConnections(shop, admin));
  return { services, prover: { username: admin.username, needsCode } };
});

export const action = forAdmins.action(schema, act);

export default function Connections(): ReactElement {
  const { services, prover } = useLoaderData<typeof loader>();
  const [params] = useSearchParams();
  const [edited, removed, shown, registered] = ["edit", "remove", "show", "register"].map((dialog) =>
    services.find(({ name }) => name === params.get(dialog)),
  );
  const restored = services.filter(({ source }) => source === "restored");
  return (
    <>
      <PageHeader
        title="Connections"
        description="A saved key is never shown again. A change applies within a minute, and every admin is told."
      />
      {restored.length > 0 && <RestoredKeysCard services={restored} prover={prover} />}
      <div className="grid grid-cols-1 gap-4 lg:grid-cols-2">
        {services.map((service) => (
          <ConnectionCard key={service.name} service={service} />
        ))}
      </div>
      {edited?.hasOwnSecret === false && <KeyDialog service={edited} prover={prover} />}
      {edited?.hasOwnSecret && <SecretDialog intent="make" service={edited} prover={prover} />}
      {shown?.hasOwnSecret && <SecretDialog intent="show" service={shown} prover={prover} />}
      {registered?.canRequestSecret && <RegisterDialog service={registered} prover={prover} />}
      {removed?.removal && <RemoveDialog service={removed} prover={prover} />}
    </>
  );
}
