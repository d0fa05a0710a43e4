import { isDeepStrictEqual } from "node:util";
import { eq, sql } from "drizzle-orm";
import { auditWrite, commit, read, type Shop, type Write, withRetries } from "#domain/kernel";
import type { User } from "#domain/people/accounts";
import { type ChosenImage, deleteImageWrite, newImage, toCatalog } from "#domain/selling/catalog";
import { assert } from "#values/assert";
import { imageIdIn } from "#values/images";
import { ok, type Result, refuse } from "#values/result";
import { storePath } from "#values/store-links";
import { claimLink } from "./links";
import { type OwnStore, ownStoreReads, type SavedStore, toOwnStore } from "./own-store";
import { reviseStore, type StoreEdit } from "./revise-store";
import { storeSettings } from "./settings";
import { refuseNonAgent, type Store } from "./store";
import { stores } from "./tables";

const editConflict = refuse(
  "store_changed",
  "Your store was changed in another tab or on another device after you opened this page, so nothing was saved.",
);

/** Opens the agent's store, or edits it. It works while stores are switched off, since her prices also serve her own sales. */
export async function saveStore(shop: Shop, agent: User, edit: StoreEdit): Promise<Result<SavedStore>> {
  const refusal = refuseNonAgent(agent);
  if (refusal) return refusal;
  const { db } = shop;
  return withRetries(shop, async () => {
    const rows = await read(db, ownStoreReads(db, agent.id));
    const before = rows.store[0] ?? blankStore(shop, agent);
    const terms = { agent, catalog: toCatalog(rows.catalog), ...storeSettings.from(rows.settings) };
    const revised = reviseStore(before, edit, terms);
    if (!revised.ok) return revised;
    const logo = reviseLogo(shop, before, edit.logo);
    if (!logo.ok) return { ...logo, field: "logo" };
    const after = { ...revised.value, logoId: logo.value.id };
    if (isDeepStrictEqual(before, after)) return saved(toOwnStore(shop, agent, rows));
    if ((edit.ifRevision ?? before.revision) !== before.revision) return editConflict;

    const link = after.slug === before.slug ? ok([]) : await claimLink(shop, agent.id, after.slug);
    if (!link.ok) return link;
    const writes = [
      ...logo.value.writes,
      ...link.value,
      storeWrite(shop, after),
      ...auditWrites(shop, before, after),
    ];
    return saved(toOwnStore(shop, agent, await commit(db, writes, ownStoreReads(db, agent.id))));
  });
}

function saved({ store, ...rest }: OwnStore): Result<SavedStore> {
  assert(store, "a store that was saved exists");
  return ok({ store, ...rest });
}

function blankStore(shop: Shop, agent: User): Store {
  return {
    id: agent.id,
    slug: "",
    name: "",
    logoId: null,
    whatsapp: "",
    notice: "",
    isOpen: true,
    suspendedReason: null,
    margin: null,
    prices: {},
    warnedOf: {},
    revision: 0,
    createdAt: shop.now(),
  };
}

/** The logo that is replaced is deleted, or one agent's uploads could fill the database. */
function reviseLogo(shop: Shop, { id, logoId }: Store, typed: string | undefined): Result<ChosenImage> {
  if (typed === undefined || imageIdIn(typed) === logoId) return ok({ id: logoId, writes: [] });
  const logo = typed.trim() === "" ? ok({ id: null, writes: [] }) : newImage(shop, typed, id);
  if (!logo.ok || logoId === null || logo.value.id === logoId) return logo;
  return ok({ ...logo.value, writes: [...logo.value.writes, deleteImageWrite(shop, logoId)] });
}

/**
 * Optimistic lock: if another save came between the read and this write, the revision is set to null, which
 * fails the transaction. Only the agent's own fields are written, so an edit cannot undo a suspension.
 */
function storeWrite({ db }: Shop, store: Store): Write {
  if (store.revision === 0) return db.insert(stores).values({ ...store, revision: 1 });
  const { slug, name, logoId, whatsapp, notice, isOpen, margin, prices } = store;
  const revision = sql`case when ${stores.revision} = ${store.revision} then ${store.revision + 1} end`;
  return db
    .update(stores)
    .set({ slug, name, logoId, whatsapp, notice, isOpen, margin, prices, revision })
    .where(eq(stores.id, store.id));
}

/** An admin can trace the names and links under which an agent has sold. */
function auditWrites(shop: Shop, before: Store, after: Store): Write[] {
  if (before.name === after.name && before.slug === after.slug) return [];
  const verb = before.revision === 0 ? "opened the store" : "changed the store to";
  return [auditWrite(shop, after.id, `${verb} "${after.name}" at ${storePath(after.slug)}`, after.id)];
}
