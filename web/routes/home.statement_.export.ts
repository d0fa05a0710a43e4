import { exportStatement } from "#domain/office/exports";
import { download } from "../http/download.server";
import { readFilters } from "../http/list-query.server";
import { forUsers } from "../http/route.server";

export const loader = forUsers.loader(async ({ shop, user, url }) =>
  download(url, (format) => exportStatement(shop, user, format, readFilters(url))),
);
