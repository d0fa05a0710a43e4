import { expect, test } from "vitest";
import { setMomoPayees, setPaymentTerms } from "#domain/people/shop-settings";
import { openBot } from "#tests/open-bot";
import { withMomo } from "#tests/open-momo";
import { succeeded } from "#tests/results";
import { setMomoLimits } from "./settings";
import { approvalWarning, getTopUpTerms } from "./top-up-terms";

const mtn = { phoneMTN: "0240000005", nameMTN: "Shop" };
const airtelTigo = { phoneAirtelTigo: "0270000005", nameAirtelTigo: "Shop AT" };

test("the minimum holds at every door, and spares a request that was already made", async () => {
  const { shop, admin, person, chatOf } = await openBot();
  const payer = await person();
  succeeded(await setPaymentTerms(shop, admin, { minTopUp: 10 }));
  const { rechargeId } = (await payer.api.post("/recharge", { amount: 10 })).body;
  succeeded(await setPaymentTerms(shop, admin, { minTopUp: 80 }));
  expect((await payer.api.post("/recharge", { amount: 10, rechargeId })).body).toMatchObject({ rechargeId });
  for (const path of ["/recharge", "/recharge/checkout"]) {
    expect((await payer.api.post(path, { amount: 79.99 })).body.message).toContain("at least 80.00");
    expect((await payer.api.post(path, { amount: 80 })).status).toBe(200);
  }
  expect((await (await chatOf(payer)).send("/topup 50")).text).toContain("at least 80.00");
});

test("a payer is warned of approval exactly when the payment then waits", async () => {
  const opened = await openBot();
  const { shop, admin, balanceOf } = opened;
  const warning = async (cedis: number) => approvalWarning(await getTopUpTerms(shop), cedis * 100);
  succeeded(await setMomoPayees(shop, admin, mtn));
  expect(await warning(50)).toContain("waits");

  const { ama, phone, codeOf } = await withMomo(opened);
  succeeded(await setMomoLimits(shop, admin, { perPayment: "100", perDay: "150", silentHours: "12" }));
  for (const [amount, waits] of [
    [101, true],
    [100, false],
    [51, true],
    [50, false],
  ] as const) {
    const [said, before] = [await warning(amount), await balanceOf(ama)];
    await phone.receive({ amount, reference: await codeOf(ama) });
    expect([said !== null, (await balanceOf(ama)) === before], `${amount}`).toEqual([waits, waits]);
  }
});

test("the bot gives the steps and every account, and the request records which was paid", async () => {
  const { shop, admin, ama, kofi, claim, chatOf, sql } = await withMomo(await openBot());
  succeeded(await setMomoPayees(shop, admin, mtn));
  expect(succeeded(await claim(kofi, 50)).paidTo).toBe("MTN");

  succeeded(await setMomoPayees(shop, admin, { ...mtn, ...airtelTigo }));
  const chat = await chatOf(ama);
  const { text } = await chat.send("/topup 60");
  expect(text).toMatch(/0240000005.*0270000005.*Dial \*170#.*AirtelTigo account waits/s);
  await chat.tap("I have paid to AirtelTigo");
  expect(await sql("select paid_to from top_ups where amount_pesewas = 6000")).toEqual([
    { paid_to: "AirtelTigo" },
  ]);
});
