import { and, eq } from "drizzle-orm";
import { read, type Shop } from "#domain/kernel";
import { adminsOnly, isAdmin, type User } from "#domain/people/accounts";
import { shopInfo, supportEntries } from "#domain/people/shop-settings";
import { networkRoutes } from "#tables/fulfilment/delivery";
import { packages, products } from "#tables/selling/catalog";
import { ok, type Result } from "#values/result";

export interface SetupStep {
  title: string;
  why: string;
  /** The admin page where it is done. */
  to: string;
}

/** What the owner has still to do before the shop can trade well. */
export async function listSetupSteps(shop: Shop, admin: User): Promise<Result<SetupStep[]>> {
  if (!isAdmin(admin)) return adminsOnly;
  const { db } = shop;
  const { saved, onSale, routes } = await read(db, {
    saved: shopInfo.query(db),
    routes: db.select().from(networkRoutes).limit(1),
    onSale: db
      .select({ id: packages.id })
      .from(packages)
      .innerJoin(products, eq(products.id, packages.productId))
      .where(and(eq(packages.isOnSale, true), eq(products.status, "available")))
      .limit(1),
  });
  const info = shopInfo.from(saved);
  const steps = [
    {
      title: "Put a bundle on sale",
      why: "Customers have nothing to buy yet.",
      to: "/admin/products",
      isDone: onSale.length > 0,
    },
    {
      title: "Choose who delivers your orders",
      why: "Pick a supplier, or save “By hand”. Until then each order waits for you.",
      to: "/admin/suppliers",
      isDone: routes.length > 0,
    },
    {
      title: "Give your mobile-money details",
      why: "Customers need them to top up their wallets.",
      to: "/admin/extras#momo",
      isDone: info.momoPhoneNumber !== "",
    },
    {
      title: "Add a way to reach you",
      why: "Customers need a number, an e-mail address or a chat link.",
      to: "/admin/extras#support",
      isDone: supportEntries(info).length > 0,
    },
  ];
  return ok(steps.flatMap(({ isDone, ...step }) => (isDone ? [] : step)));
}
