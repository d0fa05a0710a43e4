import type { LoaderFunctionArgs } from "@remix-run/cloudflare";
import { suggestUsers } from "#domain/people/accounts";
import { valueOrErrorPage } from "../http/refusal.server";
import { requireAdmin } from "../http/session.server";

export type Suggestion = { username: string; phone: string; balancePesewas: number };

/** The suggestions of `UserField`. */
export async function loader(args: LoaderFunctionArgs): Promise<Response> {
  const admin = await requireAdmin(args);
  const typed = new URL(args.request.url).searchParams.get("q") ?? "";
  const users = valueOrErrorPage(await suggestUsers(args.context.shop, admin, typed));
  return Response.json(
    users.map(({ username, phone, balancePesewas }): Suggestion => ({ username, phone, balancePesewas })),
  );
}
