import { exportPriceList } from "#domain/selling/price-lists";
import { download } from "../http/download.server";
import { forAdmins } from "../http/route.server";

export const loader = forAdmins.loader(async ({ shop, admin, url }) =>
  download(url, (format) => exportPriceList(shop, admin, format)),
);
