import { and, type Column, eq, type SQL, sql } from "drizzle-orm";
import {
  containsWords,
  type Database,
  onPage,
  parseList,
  readPage,
  type Search,
  type Shop,
  searchPage,
} from "#domain/kernel";
import { adminsOnly, isAdmin, joinUser, ofNamedUser, type User, users } from "#domain/people/accounts";
import { type StoreStatus, statusOf, storeSettings } from "#domain/selling/stores";
import { salesTotals } from "#tables/selling/sales";
import { stores } from "#tables/selling/stores";
import type { Page, PageRequest } from "#values/page";
import { ok, type Result, refuse } from "#values/result";
import { normalizeSlug } from "#values/store-links";
import { cleanLine } from "#values/text";

export interface ListedStore {
  /** Also its agent's id. */
  id: string;
  slug: string;
  name: string;
  status: StoreStatus;
  suspendedReason: string | null;
  createdAt: number;
  agent: Pick<User, "username" | "phone" | "level" | "status">;
  /** All that guests have bought there. */
  sales: { count: number; amountPesewas: number; commissionPesewas: number };
}

/** Newest first. */
export async function listStores(
  { db }: Shop,
  admin: User,
  query: PageRequest & { search?: string | undefined },
): Promise<Result<Page<ListedStore>>> {
  if (!isAdmin(admin)) return adminsOnly;
  const list = parseList(stores, query, (_db, where, page) => onPage(selectStores(db), where, page));
  if (!list.ok) return list;
  const text = cleanLine(query.search ?? "");
  const page = await (text ? searchPage(db, list.value, searchFor(text)) : readPage(db, list.value));
  return ok({ ...page, rows: page.rows.map(toListedStore) });
}

export async function getListedStore({ db }: Shop, admin: User, id: string): Promise<Result<ListedStore>> {
  if (!isAdmin(admin)) return adminsOnly;
  const [row] = await selectStores(db).where(eq(stores.id, id));
  return row ? ok(toListedStore(row)) : refuse("not_found", "There is no such store.");
}

function selectStores(db: Database) {
  const { id, slug, name, isOpen, suspendedReason, createdAt } = stores;
  const total = (column: Column): SQL<number> => sql`coalesce(${column}, 0)`;
  return db
    .select({
      ...{ id, slug, name, isOpen, suspendedReason, createdAt },
      allowsStores: storeSettings.numberIn("allowsStores"),
      agent: { username: users.username, phone: users.phone, level: users.level, status: users.status },
      sales: {
        count: total(salesTotals.count),
        amountPesewas: total(salesTotals.takingsPesewas),
        commissionPesewas: total(salesTotals.profitPesewas),
      },
    })
    .from(stores)
    .innerJoin(users, eq(users.id, stores.id))
    .leftJoin(
      salesTotals,
      and(
        eq(salesTotals.agentId, stores.id),
        eq(salesTotals.period, "ever"),
        eq(salesTotals.channel, "store"),
      ),
    );
}

function searchFor(text: string): Search {
  return {
    keys: [eq(stores.slug, normalizeSlug(text)), ofNamedUser(stores.id, text)],
    text: containsWords(text, [stores.name, stores.slug, users.username, users.phone]),
    join: joinUser(stores.id),
  };
}

function toListedStore({
  isOpen,
  allowsStores,
  ...store
}: Awaited<ReturnType<typeof selectStores>>[number]): ListedStore {
  return { ...store, status: statusOf({ ...store, isOpen }, store.agent, Boolean(allowsStores)) };
}
