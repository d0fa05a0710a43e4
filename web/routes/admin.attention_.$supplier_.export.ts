import { exportUnknowns } from "#domain/fulfilment/delivery";
import { download } from "../http/download.server";
import { forStaff } from "../http/route.server";

export const loader = forStaff.loader(({ shop, admin, url, params }) =>
  download(url, (format) => exportUnknowns(shop, admin, params.supplier ?? "", format)),
);
