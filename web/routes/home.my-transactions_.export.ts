import type { LoaderFunctionArgs } from "@remix-run/cloudflare";
import { exportOwnOrders } from "#domain/office/exports/own-exports";
import { download } from "../download.server";
import { readOrderFilters } from "../list-query.server";
import { requireUser } from "../session.server";

export async function loader(args: LoaderFunctionArgs): Promise<Response> {
  const user = await requireUser(args);
  const { request, context } = args;
  return download(request, (format) =>
    exportOwnOrders(context.shop, user, format, readOrderFilters(request)),
  );
}
