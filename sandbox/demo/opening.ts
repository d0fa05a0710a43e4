import { sql } from "drizzle-orm";
import { commit, insertRows, newId, type Shop } from "#domain/kernel";
import { hashPassword, isAdmin, type User, userColumns, users } from "#domain/people/accounts";
import { shopInfo } from "#domain/people/shop-settings";
import { networkRoutes } from "#tables/fulfilment/delivery";
import { chatLinks } from "#tables/messaging/telegram";
import { packages, products } from "#tables/selling/catalog";
import { only } from "#values/assert";
import { networks } from "#values/networks";
import { sizeOfOffer } from "#values/sizes";
import { DEMO_ACCOUNTS, DEMO_PASSWORD, DEMO_STAFF, demoChatId } from "./accounts";
import { DEMO_PRICES } from "./prices";

/** They are here to give the admin's lists more than three names. */
const OTHER_BUYERS = [
  { level: "Customer", username: "demo-ama", phone: "0240000011" },
  { level: "Customer", username: "demo-kofi", phone: "0200000012" },
  { level: "Customer", username: "demo-esi", phone: "0270000013" },
  { level: "Agent", username: "demo-corner-kiosk", phone: "0240000014" },
  { level: "Agent", username: "demo-campus-data", phone: "0240000015" },
  { level: "SuperAgent", username: "demo-market-phones", phone: "0240000016" },
] as const;

/** Staff who may approve top-ups. The Staff sign-in keeps to orders. */
export const CASHIER = { level: "Admin", username: "demo-cashier", phone: "0240000017" } as const;

/** The products, their prices and where to send mobile money. */
export async function stockShop({ db, random }: Shop): Promise<void> {
  const stocked = networks.map((network) => ({ id: newId(random), network, status: "available" as const }));
  const offers = stocked.flatMap(({ id: productId, network }) =>
    DEMO_PRICES[network].map(([offer, cost, superAgent, agent, customer], position) => ({
      id: newId(random),
      productId,
      position,
      offer,
      sizeMb: sizeOfOffer(offer),
      costPesewas: cost,
      priceSuperAgentPesewas: superAgent,
      priceAgentPesewas: agent,
      priceCustomerPesewas: customer,
    })),
  );
  const catalog = [...insertRows(products, stocked), ...insertRows(packages, offers)];
  const momo = { momoPhoneNumber: "0240000000", momoAccountName: "Demo account (send no money)" };
  await commit(db, [...catalog, shopInfo.change(db, { ...momo, supportEmail: "support@example.com" })]);
}

/** Telecel and AFA are left to the admin. */
export async function chooseSuppliers({ db }: Shop): Promise<void> {
  await db.insert(networkRoutes).values([
    { network: "MTN", supplier: "datamart", backups: ["hubnet"] },
    { network: "AirtelTigo", supplier: "hubnet" },
  ]);
}

/** So that a newcomer can use the sandbox's chat at once. */
export async function linkChats({ db, now }: Shop, people: User[]): Promise<void> {
  const links = DEMO_ACCOUNTS.map(({ label, phone }) => {
    const user = only(
      people.filter((person) => person.phone === phone),
      "the demo account",
    );
    return { chatId: demoChatId(phone), userId: user.id, name: label, createdAt: now() };
  });
  await db.insert(chatLinks).values(links);
}

export async function openAccounts(
  shop: Shop,
  withOthers: boolean,
): Promise<{ admin: User; agent: User; buyers: User[] }> {
  const { db } = shop;
  // Hashing is slow on purpose, and the password is public, so they share one hash.
  const passwordHash = await hashPassword(DEMO_PASSWORD);
  const inserts = [...DEMO_ACCOUNTS, ...(withOthers ? [...OTHER_BUYERS, DEMO_STAFF, CASHIER] : [])].map(
    ({ level, username, phone }) =>
      db.insert(users).values({
        id: newId(shop.random),
        username,
        email: `${username}@example.com`,
        phone,
        level,
        isOrdersOnly: phone === DEMO_STAFF.phone || phone === CASHIER.phone,
        passwordHash,
        createdAt: shop.now(),
      }),
  );
  const { all } = await commit(db, inserts, { all: db.select(userColumns).from(users).orderBy(sql`rowid`) });
  const admins = all.filter(isAdmin);
  const agents = all.filter(({ username }) => username === "demo-agent");
  return {
    admin: only(admins, "the admin"),
    agent: only(agents, "the Agent"),
    buyers: all.filter(({ level }) => level !== "Admin"),
  };
}
