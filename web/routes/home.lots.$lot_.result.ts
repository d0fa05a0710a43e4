import { exportLotResult } from "#domain/office/exports";
import { getLotRows } from "#domain/selling/orders";
import { mapOk } from "#values/result";
import { lotText } from "#values/share-text";
import { download, plainText } from "../http/download.server";
import { forUsers } from "../http/route.server";

/** A file in the `format` that is named, and otherwise text for a chat. */
export const loader = forUsers.loader(async ({ shop, user, url, params }) => {
  const lot = params.lot ?? "";
  return url.searchParams.has("format")
    ? download(url, (format) => exportLotResult(shop, user, format, lot))
    : plainText(mapOk(await getLotRows(shop, user, lot), lotText));
});
