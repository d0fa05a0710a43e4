import { expect, test } from "vitest";
import { maxLotSize } from "#domain/selling/orders";
import { openDelivery } from "#tests/open-delivery";
import { openShop } from "#tests/open-shop";
import { succeeded } from "#tests/results";
import { hidden, workbookOf } from "#tests/workbooks";
import { previewStamp } from "../forms/previewed";
import { answerCart, cartForm } from "./cart.server";
import { packRows } from "./cart-view";
import { type CartRow, MAX_ROWS, parseCart } from "./stored-cart";

const numberOf = (place: number): string => `024700${String(place).padStart(4, "0")}`;
const rowsOf = (...places: number[]): CartRow[] =>
  places.map((place) => ({ line: place, text: "", network: "MTN", offer: "1GB", receiver: numberOf(place) }));

/** An agent with GH₵ 45, for whom a row costs 4.50. */
async function openCart() {
  const opened = await openShop();
  const agent = await opened.person("Agent", { cedis: 45 });
  async function send(intent: string, rows: CartRow[], fields = {}, sender = agent) {
    const form = { intent, key: "cart", rows: packRows(rows), total: String(rows.length * 4.5), ...fields };
    const answer = await answerCart(opened.shop, sender, cartForm.parse(form));
    return answer.ok ? answer.value : answer;
  }
  return { ...opened, agent, send };
}

test("asking about a cart that was paid for gives its lot and buys nothing", async () => {
  const { send, agent, balanceOf } = await openCart();
  const paid = await send("pay", rowsOf(1, 2));
  expect(await send("check", rowsOf(1, 2))).toEqual({
    ...paid,
    message: expect.stringMatching(/9\.00 for 2 bundles went through/),
  });
  expect(await balanceOf(agent)).toBe(3600);
});

test("a cart that has bought nothing keeps its key, also when another user has spent the same one", async () => {
  const { send, person } = await openCart();
  await send("pay", rowsOf(1, 2), {}, await person("Agent", { cedis: 9 }));
  expect(await send("check", rowsOf(1, 2))).toMatchObject({ key: "cart", rows: rowsOf(1, 2), bought: null });
});

test("a payment that arrives after the edited cart was paid for buys nothing", async () => {
  const { send, agent, balanceOf, expectBalancedBooks } = await openCart();
  await send("pay", rowsOf(1, 3));
  await send("pay", rowsOf(1, 2));
  expect(await balanceOf(agent)).toBe(3600);
  await expectBalancedBooks();
});

test("paying an edited cart after its first payment arrived leaves only the unpaid rows, under one new key", async () => {
  const { send, agent, balanceOf, expectBalancedBooks } = await openCart();
  await send("pay", rowsOf(1, 2));
  const edited = rowsOf(1, 1, 3);
  const left = await send("pay", edited);
  expect(left).toMatchObject({ rows: rowsOf(1, 3), bought: { count: 2, totalPesewas: 900 } });
  expect(await balanceOf(agent)).toBe(3600);

  const key = "key" in left && left.key;
  expect(await send("check", edited)).toMatchObject({ key });
  expect(await send("pay", rowsOf(1, 3), { key })).toHaveProperty("lot");
  expect(await send("pay", edited)).toHaveProperty("lot");
  expect(await balanceOf(agent)).toBe(2700);
  await expectBalancedBooks();
});

test("a list that is posted again without scripts finds its purchase", async () => {
  const { send } = await openCart();
  const list = `${numberOf(1)} 1gb\r\n${numberOf(2)} 1gb`;
  expect(await send("add", [], { list })).toMatchObject({ key: "cart", totalPesewas: 900 });
  await send("pay", rowsOf(1, 2));
  expect(await send("add", [], { list })).toHaveProperty("lot");
});

test("without scripts, Pay buys nothing once the list's text, network or file has changed", async () => {
  const { send, agent, balanceOf } = await openCart();
  const typed = { list: `${numberOf(1)} 1gb`, network: "" };
  const pay = (edit: object) =>
    send("add", rowsOf(1), { ...typed, previewed: previewStamp(typed), payKey: "cart", ...edit });
  const refusal = expect.stringContaining("you changed the list");
  expect(await pay({ list: `${numberOf(2)} 1gb` })).toMatchObject({
    refusal,
    rows: [{ receiver: numberOf(2) }],
  });
  expect(await pay({ network: "Telecel" })).toMatchObject({ refusal });
  expect(await pay({ file: new File([`${numberOf(3)} 1gb`], "more.txt") })).toMatchObject({ refusal });
  expect(await pay({ payKey: undefined })).toMatchObject({ refusal: null, totalPesewas: 450 });
  expect(await balanceOf(agent)).toBe(4500);

  expect(await pay({})).toEqual(await pay({}));
  expect(await balanceOf(agent)).toBe(4050);
});

test("a list that would overfill the cart is refused at its field", async () => {
  const { send } = await openCart();
  const full = rowsOf(...Array.from({ length: MAX_ROWS }, (_, place) => place));
  expect(MAX_ROWS).toBe(maxLotSize);
  expect(await send("add", full, { list: `${numberOf(1)} 1gb` })).toMatchObject({
    field: "list",
    message: "A cart holds at most 2,000 rows, so 2,000 rows and 1 more do not fit.",
  });
});

test("a cart stored by 0.1.0 opens for its user, with its key and its unanswered payment", () => {
  const cart = { key: "1-2-3-4", rows: rowsOf(1) };
  const stored = { ...cart, owner: "user:1798200000000", unanswered: { count: 1, totalPesewas: 450 } };
  expect(parseCart(JSON.stringify(stored))).toEqual({ ...cart, owner: "user", unanswered: true });
});

test("a file says what was left out of it, also when that was everything", async () => {
  const { send } = await openCart();
  const attach = (...rows) => send("add", [], { file: new File([workbookOf([{ rows }])], "monday.xlsx") });
  const unseen = hidden(numberOf(2), "2GB");
  expect((await attach([numberOf(1), "1GB"], unseen)).leftOut).toEqual([
    expect.stringMatching(/^monday.xlsx: 1 hidden row/),
  ]);
  expect((await attach(unseen)).message).toMatch(/^No order was found.*1 hidden row/);
});

test("a new MTN number is marked and counted, whether its row is pasted or already in the cart", async () => {
  const { shop, buyer, supplier } = await openDelivery();
  supplier.unlisted.add(numberOf(1)).add(numberOf(3));
  const form = { intent: "add", rows: packRows(rowsOf(1, 2)), list: `${numberOf(3)} 1gb` };

  const warned = { problem: null, warnings: [expect.stringContaining("is new to MTN's bundle list")] };
  expect(succeeded(await answerCart(shop, buyer, cartForm.parse(form)))).toMatchObject({
    rows: [warned, { warnings: [] }, warned],
    warnings: [expect.stringMatching(/^2 numbers here are new/)],
  });
});
