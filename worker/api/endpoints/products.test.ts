import { expect, test } from "vitest";
import { createProduct, findImage, updateProduct } from "#domain/selling/catalog";
import { listen } from "#tests/listen";
import { openShop } from "#tests/open-shop";
import { atOnce } from "#tests/results";

const png = "89504e470d0a1a0a0000000d49484452";
const row = { offer: "1GB", priceCustomer: 6, priceAgent: 5.5, priceSAg: 5.25 };

function dataUrl(startHex: string, size = 64): string {
  const bytes = Buffer.alloc(size);
  bytes.write(startHex, "hex");
  return `data:image/png;base64,${bytes.toString("base64")}`;
}

async function openProducts(options?: Parameters<typeof openShop>[0]) {
  const opened = await openShop(options);
  const loadMtn = async () => (await opened.admin.api.get("/product")).body[0];
  const mtn = await loadMtn();
  return {
    ...opened,
    mtn,
    loadMtn,
    save: (body: object) => opened.admin.api.put(`/product/${mtn._id}`, body),
    deeds: async () =>
      (await opened.sql("select deed from audit_log where deed like '%the product%'")).map(
        ({ deed }) => deed,
      ),
  };
}

test("an image of 102,400 bytes is taken, and one of 102,401 is refused", async () => {
  const { shop, save, loadMtn } = await openProducts();
  const { image } = (await save({ image: dataUrl(png, 102_400) })).body;
  const stored = await findImage(shop, image.split("/").at(-1));
  expect(Buffer.from(stored?.base64 ?? "", "base64")).toHaveLength(102_400);
  expect(await save({ image: dataUrl(png, 102_401) })).toMatchObject({
    status: 400,
    body: { message: "Image size exceeds 100KB. Please upload a smaller image." },
  });
  expect((await loadMtn()).image).toBe(image);
  expect((await save({ image: null })).body.image).toBeNull();
});

test("an image is judged by its content", async () => {
  const { shop, save } = await openProducts();
  const script = Buffer.from("<script>alert(1)</script>").toString("hex");
  expect((await save({ image: dataUrl(script) })).body.message).toBe(
    "That file is not a PNG, JPEG or WebP image.",
  );
  for (const image of ["data:image/png;base64,%%", "logo.png", "/product-images/0"])
    expect(await save({ image })).toMatchObject({ status: 400, body: { field: "image" } });
  for (const [start, contentType] of [
    ["ffd8ffe0", "image/jpeg"],
    ["52494646380000005745425056503820", "image/webp"],
  ] as const) {
    const { image } = (await save({ image: dataUrl(start) })).body;
    expect(await findImage(shop, image.split("/").at(-1))).toMatchObject({ contentType });
  }
});

test("sending back what was read changes nothing, and restores it after an edit", async () => {
  const { save, loadMtn, deeds } = await openProducts();
  await save({ image: dataUrl(png), note: "Lasts 90 days" });
  const read = await loadMtn();
  expect((await save(read)).body).toEqual(read);
  expect(await deeds()).toHaveLength(1);
  await save({ image: null, note: "", packages: read.packages.toReversed() });
  expect((await save(read)).body).toEqual({ ...read, revision: read.revision + 2 });
});

test("a new price applies to the next order, and leaves past orders alone", async () => {
  const { save, person, buy, deeds, mtn, expectBalancedBooks } = await openProducts();
  const buyer = await person("Agent", { cedis: 20 });
  await buy(buyer);
  const before = (await buyer.api.get("/order/allorders")).body;
  const packages = mtn.packages.with(1, { ...mtn.packages[1], priceAgent: "GH₵ 5.50" });
  await save({ packages });
  expect((await buyer.api.get("/order/allorders")).body).toEqual(before);
  const order = { network: "MTN", offer: "1GB", receiver: "0240000099", totalAmount: 4.5 };
  expect((await buyer.api.post("/order/create", order)).body.code).toBe("price_changed");
  expect(await buy(buyer)).toMatchObject({ pricePesewas: 550 });
  expect(await deeds()).toEqual([
    "changed the product MTN: 1GB Agent Price from GH₵\u00a04.50 to GH₵\u00a05.50",
  ]);
  await save({ packages: [] });
  expect((await buyer.api.get("/order/allorders")).body).toContainEqual(before[0]);
  await expectBalancedBooks();
});

test("a package that is switched off is hidden, and keeps its switch and cost when they are left out", async () => {
  const { save, api } = await openProducts();
  await save({ packages: [{ ...row, onSale: false }] });
  expect((await save({ packages: [row] })).body.packages).toMatchObject([{ cost: 4, onSale: false }]);
  expect((await api.get("/product")).body[0].packages).toEqual([]);
});

test.for([
  [{ offer: " 1 gb" }, "Row 2 (1 gb): Row 1 already has this offer."],
  [{ offer: "" }, "Row 2: Offer is required."],
  [{ priceCustomer: "ten" }, "Row 2 (2GB), Customer Price: Price must be a number"],
  [{ priceAgent: null }, "Row 2 (2GB), Agent Price: Price must be a number"],
  [{ priceSAg: 0 }, "Row 2 (2GB), Super Agent Price: Price must be more than zero."],
  [{ priceSAg: "1.005" }, "Row 2 (2GB), Super Agent Price: An amount can have at most two decimals."],
  [{ cost: -1 }, "Row 2 (2GB), Cost: Cost cannot be less than zero."],
] as const)("a package with %j is refused by its row", async ([fault, message]) => {
  const { save, loadMtn, mtn } = await openProducts();
  const answer = await save({ packages: [row, { ...row, offer: "2GB", ...fault }] });
  expect(answer).toMatchObject({ status: 400, body: { message } });
  expect(await loadMtn()).toEqual(mtn);
});

test("of several saves from one revision, one wins whole", async () => {
  const { save, loadMtn, mtn, deeds } = await openProducts();
  const answers = await atOnce(4, (place) =>
    save({ ifRevision: mtn.revision, note: `${place}`, packages: [{ ...row, offer: `${place + 6}GB` }] }),
  );
  expect(answers.map(({ body }) => body.code).sort()).toEqual([
    ...Array(3).fill("product_changed"),
    undefined,
  ]);
  expect(await loadMtn()).toEqual(answers.find(({ status }) => status === 200)?.body);
  expect(await deeds()).toHaveLength(1);
});

test("a change of status and an edit made at once both hold", async () => {
  const { admin, save, loadMtn, mtn } = await openProducts();
  const [status] = await Promise.all([
    admin.api.put(`/product/${mtn._id}/status`, { status: "out of stock" }),
    save({ ifRevision: mtn.revision, packages: [row] }),
  ]);
  expect(status.body).toEqual({ status: "out of stock" });
  expect(await loadMtn()).toMatchObject({ status: "out of stock", packages: [row] });
});

test("a network gets one product, however often it is created", async () => {
  const { admin, sql, deeds } = await openProducts();
  await sql("delete from packages");
  await sql("delete from products");
  const body = { network: "Telecel", status: "available", image: dataUrl(png), packages: [row] };
  const [first, second] = await atOnce(2, () => admin.api.post("/product/create", body));
  expect(first).toMatchObject({ status: 200, body: { network: "Telecel", packages: [row] } });
  expect(second?.body).toEqual(first?.body);
  expect((await admin.api.post("/product/create", { ...body, packages: [] })).status).toBe(409);
  expect(await deeds()).toHaveLength(1);
});

test("only an admin changes products", async () => {
  const { shop, person, mtn } = await openProducts();
  const agent = await person("SuperAgent");
  expect(await updateProduct(shop, agent, mtn._id, { note: "x" })).toMatchObject({ code: "forbidden" });
  expect(await createProduct(shop, agent, { network: "MTN" })).toMatchObject({ code: "forbidden" });
});

test("an open page hears its own new price and no other", async () => {
  const { save, person } = await openProducts({ objects: true });
  const socket = await listen(await person("Agent"));
  await save({ packages: [row] });
  await socket.hears("productsUpdated", {
    packages: [{ _id: expect.any(String), offer: "1GB", price: 5.5 }],
  });
});
