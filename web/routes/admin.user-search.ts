import { suggestUsers } from "#domain/people/accounts";
import { valueOrErrorPage } from "../http/refusal.server";
import { forAdmins } from "../http/route.server";

export type Suggestion = { username: string; phone: string; balancePesewas: number };

/** The suggestions of `UserField`. */
export const loader = forAdmins.loader(async ({ shop, admin, url }) => {
  const typed = url.searchParams.get("q") ?? "";
  const users = valueOrErrorPage(await suggestUsers(shop, admin, typed));
  return Response.json(
    users.map(({ username, phone, balancePesewas }): Suggestion => ({ username, phone, balancePesewas })),
  );
});
