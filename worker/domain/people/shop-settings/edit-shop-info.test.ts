import { expect, test } from "vitest";
import { listen } from "#tests/listen";
import { openShop } from "#tests/open-shop";
import { succeeded } from "#tests/results";
import { setMomoDetails, setNotice, setShopName, setSupport } from "./edit-shop-info";
import { getShopInfo } from "./shop-info";
import { supportEntries } from "./support";

const noSupport = { supportChatUrl: "", supportEmail: "", supportChannelUrl: "", supportPhone: "" };

test("a notice reaches open pages and the API, and a repeat is audited once", async () => {
  const { admin, person, api, sql } = await openShop({ objects: true });
  const page = await listen(await person());
  for (const noticeContent of [" MTN is slow.\r\nSorry! ", "MTN is slow.\nSorry!"])
    expect((await admin.api.put("/extra/notice", { noticeContent })).status).toBe(200);

  const expected = { noticeContent: "MTN is slow.\nSorry!", momoPhoneNumber: "0240000000" };
  await page.hears("noticeUpdated", expected);
  expect((await api.get("/extra/momo-details")).body).toMatchObject(expected);
  expect(await sql("select actor_id, deed from audit_log")).toEqual([
    { actor_id: admin.id, deed: "changed the notice" },
  ]);
});

test("a notice takes 2,000 characters and no more", async () => {
  const { shop, admin } = await openShop();
  succeeded(await setNotice(shop, admin, "a".repeat(2000)));
  expect(await setNotice(shop, admin, "b".repeat(2001))).toMatchObject({ field: "noticeContent" });
  expect((await getShopInfo(shop)).notice).toBe("a".repeat(2000));
});

test("mobile-money details need a real number and a name, and the audit log holds both", async () => {
  const { admin, sql } = await openShop();
  const put = async (momoPhoneNumber: string, momoAccountName: string) =>
    (await admin.api.put("/extra/momo-details", { momoPhoneNumber, momoAccountName })).body;
  expect(await put("02400", "Shop")).toMatchObject({ code: "invalid_input", field: "momoPhoneNumber" });
  expect(await put("0240000005", " ")).toMatchObject({ code: "invalid_input", field: "momoAccountName" });
  expect(await put("+233 24 000 0005", "Shop")).toMatchObject({ momoPhoneNumber: "0240000005" });
  expect(await sql("select deed from audit_log")).toEqual([
    { deed: "set the mobile-money details to 0240000005 (Shop)" },
  ]);
});

test("only an admin changes what the shop says", async () => {
  const { shop, person } = await openShop();
  const [user, before] = [await person("SuperAgent"), await getShopInfo(shop)];
  const results = [
    await setNotice(shop, user, "Hello"),
    await setMomoDetails(shop, user, { momoPhoneNumber: "0240000005", momoAccountName: "Me" }),
    await setShopName(shop, user, { name: "Mine", footerCredit: "" }),
    await setSupport(shop, user, noSupport),
  ];
  expect(results).toMatchObject(Array(4).fill({ code: "forbidden" }));
  expect(await getShopInfo(shop)).toEqual(before);
});

test("a support link that is not a web address is refused", async () => {
  const { shop, admin } = await openShop();
  const links = [
    "javascript:alert(1)",
    " JaVa\u200bScript:alert(1)",
    "java\tscript:alert(1)",
    "javascript://example.com/%0aalert(1)",
    "data:text/html,x",
    "help@example.com",
    "0240000000",
    "chat",
  ];
  for (const link of links) {
    for (const field of ["supportChatUrl", "supportChannelUrl"])
      expect(await setSupport(shop, admin, { ...noSupport, [field]: link }), link).toMatchObject({
        code: "invalid_input",
        field,
      });
  }
});

test("support shows the entries that are set, as links that a phone can follow", async () => {
  const { shop, admin } = await openShop();
  const typed = { ...noSupport, supportChatUrl: " example.com/chat", supportPhone: "024 000 0005" };
  expect(supportEntries(succeeded(await setSupport(shop, admin, typed)))).toMatchObject([
    { kind: "chat", href: "https://example.com/chat" },
    { kind: "call", href: "tel:+233240000005" },
  ]);
});
