import { expect, test } from "vitest";
import { openShop } from "#tests/open-shop";
import { succeeded } from "#tests/results";
import { setMomoDetails } from "./edit-shop-info";
import { momoPayees, setMomoPayees } from "./momo-payees";
import { setPaymentTerms } from "./payment-terms";

test("a fee is read into whole basis points as people type it, or refused by name", async () => {
  const { shop, admin } = await openShop();
  const save = (cardFeePercent: string | number) => setPaymentTerms(shop, admin, { cardFeePercent });
  for (const [typed, basisPoints] of [
    [1.15, 115],
    [" 2,5 %", 250],
    [".5", 50],
    ["1.95", 195],
    ["0", 0],
    ["10%", 1_000],
  ] as const)
    expect(succeeded(await save(typed))).toMatchObject({
      cardFeeBasisPoints: basisPoints,
      minTopUpPesewas: 5_000,
    });
  for (const typed of ["", "%", "-1", "1.955", "10.01", "1,000", "three"])
    expect(await save(typed), typed).toMatchObject({ field: "cardFeePercent" });
  for (const minTopUp of ["", "0.99", "1000.01"])
    expect(await setPaymentTerms(shop, admin, { minTopUp })).toMatchObject({ field: "minTopUp" });
});

test("the main account and each network's stay in step, and a replaced number is shown no more", async () => {
  const { shop, admin } = await openShop();
  const setMain = async (momoPhoneNumber: string, momoAccountName = "Shop") =>
    momoPayees(succeeded(await setMomoDetails(shop, admin, { momoPhoneNumber, momoAccountName })));
  expect(await setMain("0200000001")).toEqual([{ network: "Telecel", phone: "0200000001", name: "Shop" }]);

  // The MTN number was ported from AirtelTigo.
  const typed = { phoneMTN: "027 000 0002", nameMTN: "Ama", phoneTelecel: "0200000001", nameTelecel: "Shop" };
  expect(await setMomoPayees(shop, admin, { ...typed, nameMTN: "" })).toMatchObject({ field: "nameMTN" });
  expect(await setMomoPayees(shop, admin, { ...typed, phoneMTN: "0200000001" })).toMatchObject({
    field: "phoneTelecel",
  });
  expect(succeeded(await setMomoPayees(shop, admin, typed)).momoPhoneNumber).toBe("0200000001");

  expect(await setMain("0500000003")).toMatchObject([
    { phone: "0500000003" },
    { network: "MTN", phone: "0270000002" },
  ]);
  // Taking the MTN account's place removes it for good, so it does not return with the next number.
  expect(await setMain("0240000004")).toMatchObject([{ network: "MTN", phone: "0240000004" }]);
  expect(await setMain("0500000003")).toMatchObject([{ phone: "0500000003" }]);

  succeeded(await setMomoPayees(shop, admin, typed));
  expect(await setMain("", "")).toEqual([]);
  expect(await setMain("0500000003")).toHaveLength(1);
});
