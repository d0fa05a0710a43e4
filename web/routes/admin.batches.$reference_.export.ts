import { exportBatch, getBatch } from "#domain/fulfilment/batches";
import { layoutNames, layoutText } from "#values/batch-layouts";
import { invalid, mapOk } from "#values/result";
import { download, plainText } from "../http/download.server";
import { chosen } from "../http/list-query.server";
import { forStaff } from "../http/route.server";

export const loader = forStaff.loader(async ({ shop, admin, url, params }) => {
  const name = params.reference ?? "";
  const layout = chosen(url, "layout", layoutNames);
  if (!layout) return plainText(invalid("layout", `The layout must be one of ${layoutNames.join(", ")}.`));
  if (layout !== "chat") return download(url, (format) => exportBatch(shop, admin, name, { layout, format }));

  const view = await getBatch(shop, admin, name);
  const response = plainText(mapOk(view, ({ bundles }) => `${layoutText(layout, bundles)}\n`));
  if (view.ok) {
    const { network, reference } = view.value.batch;
    response.headers.set("Content-Disposition", `attachment; filename="${network}-${reference}-chat.txt"`);
  }
  return response;
});
