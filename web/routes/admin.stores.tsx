import { useLoaderData } from "@remix-run/react";
import type { ReactElement } from "react";
import { z } from "zod";
import { getListedStore, listStores } from "#domain/office/stores";
import { takesCards } from "#domain/selling/checkout";
import {
  getStoreRules,
  restoreStore,
  type StoreRules,
  setStoreRules,
  suspendStore,
} from "#domain/selling/stores";
import { formatCedis } from "#values/money";
import { mapOk, type Result } from "#values/result";
import { plural } from "#values/text";
import { ConnectLink } from "../admin/connections/connect-link";
import { SearchCutOff } from "../admin/lists/search-cut-off";
import { RulesForm } from "../admin/stores/rules-form";
import { StoreTable } from "../admin/stores/store-table";
import { SuspensionDialog } from "../admin/stores/suspension-dialog";
import { readListQuery } from "../http/list-query.server";
import { valueOrErrorPage } from "../http/refusal.server";
import { type AdminPost, forAdmins } from "../http/route.server";
import { pageTitle } from "../layout/root-data";
import type { LiveHandle } from "../live/use-live-updates";
import { buttonClasses } from "../ui/button";
import { LONG_PAGES, listAddress } from "../ui/list-address";
import { ListControls } from "../ui/list-controls";
import { Message } from "../ui/message";
import { PageHeader } from "../ui/page-header";

export { clientAction } from "../forms/client-action";
export { ErrorView as ErrorBoundary } from "../ui/error-view";
export const meta = pageTitle("Stores");
export const handle: LiveHandle = { live: ["storesUpdated", "ordersUpdated"] };

/** `?suspend=` or `?restore=`, with a store's id, opens the dialog. */
export const loader = forAdmins.loader(async ({ shop, admin, url }) => {
  const isSuspending = url.searchParams.has("suspend");
  const id = url.searchParams.get(isSuspending ? "suspend" : "restore");
  const [page, rules, store] = await Promise.all([
    listStores(shop, admin, readListQuery(url, LONG_PAGES)),
    getStoreRules(shop, admin),
    id ? getListedStore(shop, admin, id) : null,
  ]);
  return {
    page: valueOrErrorPage(page),
    rules: valueOrErrorPage(rules),
    dialog: store && { store: valueOrErrorPage(store), isSuspending },
    canBePaid: takesCards(shop),
  };
});

const ticked = z.string().optional().transform(Boolean);
const schema = z.discriminatedUnion("intent", [
  z.object({ intent: z.literal("suspend"), id: z.string(), reason: z.string() }),
  z.object({ intent: z.literal("restore"), id: z.string() }),
  z.object({
    intent: z.literal("settings"),
    allowsGuests: ticked,
    allowsStores: ticked,
    maxMarkupPercent: z.string(),
    holdHours: z.string(),
    minPayout: z.string(),
  }),
]);

export const action = forAdmins.action(schema, async (post) => {
  const message = await save(post);
  return message.ok ? post.finish(listAddress(post.url), message.value) : post.refuse(message);
});

async function save({ shop, admin, input }: AdminPost<typeof schema>): Promise<Result<string>> {
  switch (input.intent) {
    case "suspend":
      return mapOk(
        await suspendStore(shop, admin, input.id, input.reason),
        ({ name }) => `${name} is suspended, and its earnings are frozen.`,
      );
    case "restore":
      return mapOk(await restoreStore(shop, admin, input.id), ({ name }) => `${name} is restored.`);
    case "settings":
      return mapOk(await setStoreRules(shop, admin, input), describeRules);
  }
}

function describeRules(rules: StoreRules): string {
  const [guests, stores] = [rules.allowsGuests, rules.allowsStores].map((isOn) => (isOn ? "on" : "off"));
  return `Saved: guests ${guests}, stores ${stores}, a cap of ${rules.maxMarkupPercent}%, a hold of ${plural(rules.holdHours, "hour")}, and payouts from ${formatCedis(rules.minPayoutPesewas)}.`;
}

export default function Stores(): ReactElement {
  const { page, rules, dialog, canBePaid } = useLoaderData<typeof loader>();
  return (
    <>
      <PageHeader title="Stores" description="Agents' stores, and all that each has sold to guests.">
        <a href="#settings" className={buttonClasses({ variant: "secondary", size: "small" })}>
          Settings
        </a>
      </PageHeader>
      {!canBePaid && (
        <Message tone="warning" className="mb-3">
          Paystack is not connected, so guests cannot buy and no store can sell, whatever the settings say.{" "}
          <ConnectLink service="paystack">Connect Paystack</ConnectLink>.
        </Message>
      )}
      <ListControls searchLabel="Name, link or agent" placeholder="Search" sizes={LONG_PAGES} />
      <SearchCutOff page={page} keys="a whole link, username or phone number" canExport={false} />
      <StoreTable page={page} />
      <div className="mt-6">
        <RulesForm rules={rules} />
      </div>
      {dialog && <SuspensionDialog {...dialog} />}
    </>
  );
}
