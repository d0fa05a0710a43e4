import type { LoaderFunctionArgs } from "@remix-run/cloudflare";
import { exportStatement } from "#domain/office/exports";
import { download } from "../http/download.server";
import { readFilters } from "../http/list-query.server";
import { requireUser } from "../http/session.server";

export async function loader(args: LoaderFunctionArgs): Promise<Response> {
  const user = await requireUser(args);
  const { request, context } = args;
  return download(request, (format) => exportStatement(context.shop, user, format, readFilters(request)));
}
