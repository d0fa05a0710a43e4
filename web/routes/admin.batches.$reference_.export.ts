import type { LoaderFunctionArgs } from "@remix-run/cloudflare";
import { exportBatch, getBatch } from "#domain/fulfilment/batches";
import { layoutNames, layoutText } from "#values/batch-layouts";
import { invalid, mapOk } from "#values/result";
import { download, plainText } from "../http/download.server";
import { chosen } from "../http/list-query.server";
import { requireStaff } from "../http/session.server";

export async function loader(args: LoaderFunctionArgs): Promise<Response> {
  const admin = await requireStaff(args);
  const { shop } = args.context;
  const name = args.params.reference ?? "";
  const layout = chosen(new URL(args.request.url), "layout", layoutNames);
  if (!layout) return plainText(invalid("layout", `The layout must be one of ${layoutNames.join(", ")}.`));
  if (layout !== "chat")
    return download(args.request, (format) => exportBatch(shop, admin, name, { layout, format }));

  const view = await getBatch(shop, admin, name);
  const response = plainText(mapOk(view, ({ bundles }) => `${layoutText(layout, bundles)}\n`));
  if (view.ok) {
    const { network, reference } = view.value.batch;
    response.headers.set("Content-Disposition", `attachment; filename="${network}-${reference}-chat.txt"`);
  }
  return response;
}
