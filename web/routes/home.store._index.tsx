import { useLoaderData } from "@remix-run/react";
import type { ReactElement } from "react";
import { z } from "zod";
import { takesCards } from "#domain/selling/checkout";
import { getOwnStore, type StoreEdit, saveStore, underpricedBundles } from "#domain/selling/stores";
import { mapOk, ok, type Result } from "#values/result";
import { sellingListText } from "#values/share-text";
import { fileField, postedImage } from "../forms/posted-image.server";
import { StrayRefusal } from "../forms/stray-refusal";
import { valueOrErrorPage } from "../http/refusal.server";
import { forAgents } from "../http/route.server";
import { pageTitle } from "../layout/root-data";
import type { LiveHandle } from "../live/use-live-updates";
import { DetailsForm, OpenStoreForm } from "../store/details-forms";
import { qrImage } from "../store/qr-image.server";
import { refuseEdit } from "../store/refuse-edit.server";
import { ShareCard } from "../store/share-card";
import { StoppageNotice, UnderpricedNotice } from "../store/store-notices";
import { PageHeader } from "../ui/page-header";

export { clientAction } from "../forms/client-action";
export { ErrorView as ErrorBoundary } from "../ui/error-view";
export const meta = pageTitle("My store");
export const handle: LiveHandle = { live: ["productsUpdated", "CurrUserUpdated"] };

export const loader = forAgents.loader(async ({ shop, user }) => {
  const own = valueOrErrorPage(await getOwnStore(shop, user));
  return {
    own,
    underpriced: underpricedBundles(own.products),
    canBePaid: takesCards(shop),
    host: new URL(shop.url).host,
    qrImage: own.store ? qrImage(own.store.url) : "",
  };
});

const common = { name: z.string(), slug: z.string(), ifRevision: z.coerce.number() };
const schema = z.discriminatedUnion("intent", [
  z.object({ intent: z.literal("open"), ...common, margin: z.string(), marginUnit: z.string() }),
  z.object({
    intent: z.literal("details"),
    ...common,
    isOpen: z.string().optional(),
    logo: z.string().optional(),
    logoFile: fileField,
    logoRemove: z.string().optional(),
    whatsapp: z.string(),
    notice: z.string(),
  }),
]);

export const action = forAgents.action(schema, async (post) => {
  const { shop, user, input, finish } = post;
  const edit = await editOf(input);
  const saved = edit.ok ? await saveStore(shop, user, edit.value) : edit;
  if (!saved.ok) return refuseEdit(post, saved);
  const { name, url } = saved.value.store;
  return finish("/home/store", `${name} is saved. Its link is ${url}`);
});

async function editOf(input: z.output<typeof schema>): Promise<Result<StoreEdit>> {
  if (input.intent === "open")
    return ok({ ...input, margin: { unit: input.marginUnit, amount: input.margin } });
  const posted = await postedImage({ field: "logo", file: input.logoFile, remove: input.logoRemove });
  return mapOk(posted, (logo) => ({
    ...input,
    logo: logo ?? input.logo,
    isOpen: input.isOpen !== undefined,
  }));
}

export default function Store(): ReactElement {
  const { own, underpriced, canBePaid, host, qrImage } = useLoaderData<typeof loader>();
  const { store } = own;
  return (
    <>
      <PageHeader
        title={store ? "My store" : "Open your store"}
        description="Your customers pay by mobile money at your link. The shop delivers, and you earn the margin."
      />
      <StoppageNotice own={own} canBePaid={canBePaid} />
      <UnderpricedNotice bundles={underpriced} hasLink />
      {store ? (
        <div className="grid grid-cols-1 items-start gap-4 md:grid-cols-2">
          <ShareCard store={store} qrImage={qrImage} priceList={sellingListText(own, canBePaid)} />
          <DetailsForm store={store} host={host} />
        </div>
      ) : (
        <OpenStoreForm own={own} host={host} />
      )}
      <StrayRefusal />
    </>
  );
}
