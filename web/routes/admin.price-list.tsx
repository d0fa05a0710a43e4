import { useActionData, useLoaderData } from "@remix-run/react";
import type { ReactElement } from "react";
import { z } from "zod";
import { getDoubtfulPrices } from "#domain/selling/catalog";
import {
  type PriceListPreview,
  previewPriceList,
  savePriceList,
  textOfFile,
} from "#domain/selling/price-lists";
import { invalid } from "#values/result";
import { plural } from "#values/text";
import { DoubtfulPricesWarning } from "../admin/products/doubtful-prices";
import { type Draft, PriceListForm } from "../admin/products/price-list-form";
import { fileField } from "../forms/posted-image.server";
import { isPreviewed } from "../forms/previewed";
import { valueOrErrorPage } from "../http/refusal.server";
import { forAdmins } from "../http/route.server";
import { pageTitle } from "../layout/root-data";
import { Card } from "../ui/card";
import { ExportLinks } from "../ui/export-links";
import { PageHeader } from "../ui/page-header";

export { clientAction } from "../forms/client-action";
export { ErrorView as ErrorBoundary } from "../ui/error-view";
export const meta = pageTitle("Price list");

export const loader = forAdmins.loader(async ({ shop, admin }) => ({
  doubtful: valueOrErrorPage(await getDoubtfulPrices(shop, admin)),
}));

const schema = z.object({
  list: z.string().default(""),
  file: fileField,
  network: z.string().default(""),
  level: z.string().default("priceCustomer"),
  press: z.enum(["preview", "save"]).default("preview"),
  previewed: z.string().optional(),
  version: z.string().default(""),
});

export const action = forAdmins.action(schema, async ({ shop, admin, url, input, refuse, finish }) => {
  const upload = input.file instanceof File && input.file.name ? input.file : null;
  const file = upload && (await textOfFile(new Uint8Array(await upload.arrayBuffer())));
  if (file && !file.ok) return refuse(file);
  const typed = { list: file?.value.text ?? input.list, network: input.network, level: input.level };
  if (typed.list.trim() === "")
    return refuse(
      file ? invalid("file", "This file is empty.") : invalid("list", "Paste a list, or attach a file."),
    );

  const isSave = input.press === "save" && !file && isPreviewed(input, Object.keys(typed));
  const saved = isSave ? await savePriceList(shop, admin, typed, input.version) : null;
  if (saved?.ok) return finish(url.pathname, describeSaved(saved.value));
  const preview = await previewPriceList(shop, admin, typed);
  if (!preview.ok) return refuse(file ? { ...preview, field: "file" } : preview);

  const unseen =
    input.press === "save" && "Nothing is saved yet, because the list changed. Check it, then save.";
  const notices = [saved?.message ?? unseen, ...(file?.value.leftOut ?? [])].filter((text) => text !== false);
  const draft: Draft = { id: crypto.randomUUID(), typed, preview: preview.value, notices };
  return { draft };
});

function describeSaved({ changes }: PriceListPreview): string {
  if (changes.length === 0) return "These prices are saved.";
  const added = changes.filter(({ before }) => !before).length;
  const parts = [
    changes.length > added && `${plural(changes.length - added, "package")} repriced`,
    added > 0 && `${plural(added, "package")} added`,
  ];
  return `Saved: ${parts.filter(Boolean).join(" and ")}.`;
}

export default function PriceList(): ReactElement {
  const { doubtful } = useLoaderData<typeof loader>();
  const answer = useActionData<{ draft?: Draft }>();
  return (
    <div className="max-w-4xl">
      <PageHeader title="Price list" back={{ to: "/admin/products", label: "Products" }} />
      <DoubtfulPricesWarning users={doubtful} className="mb-4" />
      <PriceListForm answer={answer} />
      <Card title="Your prices now" className="mt-4">
        <p className="mb-3 text-sm text-muted">
          Download them, change what you need, and attach the file above.
        </p>
        <div className="flex gap-2">
          <ExportLinks path="/admin/price-list/export" query={{}} />
        </div>
      </Card>
    </div>
  );
}
