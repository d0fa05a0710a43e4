import type { User } from "#domain/people/accounts";
import { getOwnStore } from "#domain/selling/stores";
import type { Refusal } from "#values/result";
import type { Refused } from "../forms/form.server";
import { valueOrErrorPage } from "../http/refusal.server";
import type { Post } from "../http/route.server";

/** Refuses a `StoreForm`. After a conflict it hands over the latest revision, so that a second save goes through. */
export async function refuseEdit(
  { shop, user, refuse }: Post<unknown> & { user: User },
  refusal: Refusal,
): Promise<Refused> {
  if (refusal.code !== "store_changed") return refuse(refusal);
  const { store } = valueOrErrorPage(await getOwnStore(shop, user));
  const message = `${refusal.message} Open this page afresh to see that change, or save again to replace it with what is here.`;
  return refuse({ ...refusal, message }, { latestRevision: store?.revision ?? 0 });
}
