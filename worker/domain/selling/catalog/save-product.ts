import { eq, sql } from "drizzle-orm";
import {
  auditWrite,
  commit,
  defineEvent,
  eventWrites,
  insertRows,
  newId,
  type Shop,
  type Write,
  withRetries,
} from "#domain/kernel";
import { adminsOnly, dropSpecialPricesWrites, isAdmin, type User } from "#domain/people/accounts";
import { formatCedis } from "#values/money";
import { findNetwork, type Network, networks } from "#values/networks";
import { amountColumns, amountLabels, amountNames } from "#values/packages";
import { invalid, ok, type Result, refuse } from "#values/result";
import { catalogQuery, loadCatalog, type Package, type Product, productNews, toCatalog } from "./catalog";
import { chooseImage } from "./images";
import { type ProductEdit, reviseProduct } from "./revise-product";
import { packages, products } from "./tables";

export const productSaved = defineEvent<null>();

const editConflict = refuse(
  "product_changed",
  "Someone else changed this product while you were editing it, so nothing was saved.",
);

/** A network has one product. Creating the very same one again returns it. */
export async function createProduct(shop: Shop, admin: User, edit: ProductEdit): Promise<Result<Product>> {
  if (!isAdmin(admin)) return adminsOnly;
  const network = findNetwork(edit.network ?? "");
  if (!network) return invalid("network", `The network must be one of ${networks.join(", ")}.`);
  const taken = refuse("already_taken", `${network} already has a product. Update that one.`, "network");
  return save(shop, admin, edit, (catalog) => {
    const existing = catalog.find((product) => product.network === network);
    return ok(existing ? { product: existing, ifChanged: taken } : { product: blankProduct(shop, network) });
  });
}

export async function updateProduct(
  shop: Shop,
  admin: User,
  id: string,
  edit: ProductEdit,
): Promise<Result<Product>> {
  if (!isAdmin(admin)) return adminsOnly;
  return save(shop, admin, edit, (catalog) => {
    const product = catalog.find((candidate) => candidate.id === id);
    if (!product) return refuse("not_found", "There is no such product.");
    const isStale = edit.ifRevision !== undefined && edit.ifRevision !== product.revision;
    return ok({ product, ifChanged: isStale ? editConflict : undefined });
  });
}

/**
 * Saves each product of `after` that is new or differs. The transaction fails if any of those has been saved
 * since `before` was read. `reason` goes in the audit log.
 */
export function catalogEditWrites(
  shop: Shop,
  admin: User,
  before: Product[],
  after: Product[],
  reason: string,
): Write[] {
  return after.flatMap((revised) => {
    const found = before.find(({ id }) => id === revised.id);
    const product = found ?? { ...revised, packages: [] };
    const changes = describeChanges(product, revised);
    if (changes.length === 0) return [];
    const action = `${found ? "changed" : "created"} the product ${product.network} ${reason}`;
    return [
      found ? productUpdateWrite(shop, product, revised) : shop.db.insert(products).values(revised),
      ...packageWrites(shop, product, revised),
      auditWrite(shop, admin.id, `${action}: ${changes.join("; ")}`),
    ];
  });
}

/** The product to edit, and the refusal to return if the edit would change it, which a repeat does not. */
type Target = Result<{ product: Product; ifChanged?: Result<never> }>;

async function save(
  shop: Shop,
  admin: User,
  edit: ProductEdit,
  targetIn: (catalog: Product[]) => Target,
): Promise<Result<Product>> {
  const image = edit.image === undefined ? ok(null) : await chooseImage(shop, edit.image);
  if (!image.ok) return image;
  const saved = await withRetries(shop, async (): Promise<Result<Product>> => {
    const catalog = await loadCatalog(shop.db);
    const target = targetIn(catalog);
    if (!target.ok) return target;
    const { product: before, ifChanged } = target.value;
    const revised = reviseProduct(shop.random, before, edit);
    if (!revised.ok) return revised;
    const after = { ...revised.value, imageId: image.value ? image.value.id : before.imageId };
    const isNew = !catalog.includes(before);
    const changes = describeChanges(before, after);
    if (!isNew && changes.length === 0) return ok(before);
    if (ifChanged) return ifChanged;

    const action = `${isNew ? "created" : "changed"} the product ${after.network}`;
    const writes = [
      ...(image.value?.writes ?? []),
      isNew ? shop.db.insert(products).values(after) : productUpdateWrite(shop, before, after),
      ...packageWrites(shop, before, after),
      auditWrite(shop, admin.id, changes.length > 0 ? `${action}: ${changes.join("; ")}` : action),
    ];
    const { rows } = await commit(shop.db, writes, { rows: catalogQuery(shop.db) });
    return ok(toCatalog(rows).find(({ id }) => id === after.id) ?? after);
  });
  // Notify after a repeat too, since the first attempt may have committed and lost its reply.
  if (saved.ok) await shop.live.tellEveryone(productNews.of([saved.value]));
  return saved;
}

/** A special price was agreed for one size, so it goes when its package is removed or given another size. */
function packageWrites(shop: Shop, before: Product, after: Product): Write[] {
  const gone = before.packages.filter(
    (old) => !after.packages.some(({ id, sizeMb }) => id === old.id && sizeMb === old.sizeMb),
  );
  return [
    shop.db.delete(packages).where(eq(packages.productId, after.id)),
    ...insertRows(packages, after.packages),
    ...dropSpecialPricesWrites(
      shop,
      gone.map(({ id }) => id),
    ),
    ...eventWrites(shop, productSaved, null),
  ];
}

export function blankProduct(shop: Shop, network: Network): Product {
  const id = newId(shop.random);
  return { id, network, status: "available", note: "", imageId: null, revision: 1, packages: [] };
}

/**
 * Optimistic lock: if another save came between the read and this write, the revision is set to null, which
 * fails the transaction. A change of status alone keeps the revision, so it does not invalidate an open form.
 */
function productUpdateWrite({ db }: Shop, before: Product, after: Product): Write {
  const { status, note, imageId } = after;
  const step = describeChanges(before, { ...after, status: before.status }).length > 0 ? 1 : 0;
  const isUntouched = sql`${products.revision} = ${before.revision} and ${products.status} = ${before.status}`;
  const revision = sql`case when ${isUntouched} then ${before.revision + step} end`;
  return db.update(products).set({ status, note, imageId, revision }).where(eq(products.id, before.id));
}

/** Lists the differences as phrases for the audit log. An empty list means that there is nothing to save. */
function describeChanges(before: Product, after: Product): string[] {
  const removed = before.packages.filter((item) => !after.packages.some(({ id }) => id === item.id));
  const orderIn = (list: Package[], others: Package[]): string =>
    list.flatMap(({ id }) => (others.some((other) => other.id === id) ? id : [])).join();
  return [
    before.status !== after.status && `marked it as ${after.status}`,
    before.note !== after.note && (after.note ? `set the note to "${after.note}"` : "removed the note"),
    before.imageId !== after.imageId && (after.imageId ? "set a new image" : "removed the image"),
    ...after.packages.flatMap((item) => packageChanges(before.packages, item)),
    ...removed.map(({ offer }) => `removed ${offer}`),
    orderIn(before.packages, after.packages) !== orderIn(after.packages, before.packages) &&
      "reordered the packages",
  ].filter((phrase) => phrase !== false);
}

function packageChanges(earlier: Package[], item: Package): (string | false)[] {
  const old = earlier.find(({ id }) => id === item.id);
  if (!old) return [`added ${item.offer} at ${formatCedis(item.priceCustomerPesewas)}`];
  return [
    old.offer !== item.offer && `renamed ${old.offer} to ${item.offer}`,
    ...amountNames.map((name) => {
      const [from, to] = [old, item].map((terms) => formatCedis(terms[amountColumns[name]]));
      return from !== to && `${item.offer} ${amountLabels[name]} from ${from} to ${to}`;
    }),
    old.isOnSale !== item.isOnSale && `switched ${item.offer} ${item.isOnSale ? "on" : "off"}`,
  ];
}
