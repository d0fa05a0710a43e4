import type { LoaderFunctionArgs } from "@remix-run/cloudflare";
import { exportOwnOrders } from "#domain/office/exports";
import { download } from "../http/download.server";
import { readOrderFilters } from "../http/list-query.server";
import { requireUser } from "../http/session.server";

export async function loader(args: LoaderFunctionArgs): Promise<Response> {
  const user = await requireUser(args);
  const { request, context } = args;
  return download(request, (format) =>
    exportOwnOrders(context.shop, user, format, readOrderFilters(request)),
  );
}
