import { eq, sql } from "drizzle-orm";
import { auditWrite, commit, insertRows, newId, type Shop, type Write, withRetries } from "#domain/kernel";
import { adminsOnly, isAdmin, type User } from "#domain/people/accounts";
import { findNetwork, type Network, networks } from "#values/networks";
import { invalid, ok, type Result, refuse } from "#values/result";
import { catalogQuery, loadCatalog, type Product, productNews, toCatalog } from "./catalog";
import { describeChanges } from "./describe-changes";
import { chooseImage } from "./images";
import { type ProductEdit, reviseProduct } from "./revise-product";
import { packages, products } from "./tables";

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
      shop.db.delete(packages).where(eq(packages.productId, after.id)),
      ...insertRows(packages, after.packages),
      auditWrite(shop, admin.id, changes.length > 0 ? `${action}: ${changes.join("; ")}` : action),
    ];
    const { rows } = await commit(shop.db, writes, { rows: catalogQuery(shop.db) });
    return ok(toCatalog(rows).find(({ id }) => id === after.id) ?? after);
  });
  // Notify after a repeat too, since the first attempt may have committed and lost its reply.
  if (saved.ok) await shop.live.tellEveryone(productNews.of([saved.value]));
  return saved;
}

function blankProduct(shop: Shop, network: Network): Product {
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
