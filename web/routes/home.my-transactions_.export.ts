import { exportOwnOrders } from "#domain/office/exports";
import { download } from "../http/download.server";
import { readOrderFilters } from "../http/list-query.server";
import { forUsers } from "../http/route.server";

export const loader = forUsers.loader(async ({ shop, user, url }) => {
  return download(url, (format) => exportOwnOrders(shop, user, format, readOrderFilters(url)));
});
