import type { LoaderFunctionArgs } from "@remix-run/cloudflare";
import { exportLotResult } from "#domain/office/exports";
import { getLotRows } from "#domain/selling/orders";
import { mapOk } from "#values/result";
import { lotText } from "#values/share-text";
import { download, plainText } from "../http/download.server";
import { requireUser } from "../http/session.server";

/** A file in the `format` that is named, and otherwise text for a chat. */
export async function loader(args: LoaderFunctionArgs): Promise<Response> {
  const user = await requireUser(args);
  const { request, context, params } = args;
  const lot = params.lot ?? "";
  return new URL(request.url).searchParams.has("format")
    ? download(request, (format) => exportLotResult(context.shop, user, format, lot))
    : plainText(mapOk(await getLotRows(context.shop, user, lot), lotText));
}
