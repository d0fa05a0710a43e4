import { expect, test } from "vitest";
import { Api, send } from "#tests/http";
import { insertUser } from "#tests/insert-user";
import { withTemporaryShop } from "#tests/temporary-shop";

/** What the page's form would send. */
function fieldsOf(html: string): Record<string, string> {
  const attribute = (tag: string, name: string) => new RegExp(` ${name}="(.*?)"`).exec(tag)?.[1] ?? "";
  const inputs = html.match(/<input [^>]*>/g);
  return Object.fromEntries(
    inputs.map((tag) => [attribute(tag, "name"), attribute(tag, "value").replaceAll("&quot;", '"')]),
  );
}

test(
  "sizes and one rate make a network's first product, however often they are saved",
  { tags: ["long"] },
  () =>
    withTemporaryShop({}, async (shop) => {
      const db = await shop.database();
      await db.batch(["packages", "products"].map((table) => db.prepare(`delete from ${table}`)));
      const { token: session } = await insertUser(shop, "Admin");
      const url = `${shop.url}/admin/prices?network=Telecel&priceCustomer=4.35&sizes=10,+500MB`;
      const form = { ...fieldsOf(await (await send(url, { session })).text()), press: "save" };
      for (let count = 0; count < 2; count++)
        expect((await send(url, { session, form })).headers.get("Location")).toBe(
          "/admin/prices?network=Telecel",
        );
      expect(await new Api(shop.url, session).get("/product")).toMatchObject([
        {
          network: "Telecel",
          packages: [
            { offer: "500MB", price: 2.18 },
            { offer: "10GB", price: 43.5 },
          ],
        },
      ]);
    }),
);
