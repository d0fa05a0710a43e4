import { readFileSync } from "node:fs";
import { expect, expectAccessible, test } from "./support/fixtures";

test("an agent follows a lot as an admin moves it, and passes the result on", async ({
  person,
  expectBalancedBooks,
}) => {
  const agent = await person("Agent", { cedis: 200 });
  const rows = Array.from({ length: 30 }, (_, at) => ({
    network: "MTN",
    offer: "1GB",
    receiver: `02400001${10 + at}`,
  }));
  const { orders } = await agent.api.post<{ orders: { reference: string }[] }>("/order/bulk", { rows });
  const lot = orders[0].reference;
  const page = await agent.open("/home/statement", {
    viewport: { width: 360, height: 640 },
    permissions: ["clipboard-read", "clipboard-write"],
  });
  const copy = async (what: string): Promise<string> => {
    await page.getByRole("button", { name: `Copy ${what}` }).click();
    await expect(page.getByRole("button", { name: `Copied ${what}` })).toBeVisible();
    return page.evaluate(() => navigator.clipboard.readText());
  };
  await page.getByRole("link", { name: lot }).click();
  await expect(page.getByText("0 of 30 delivered")).toBeVisible();
  await expect(page.getByRole("list", { name: "Orders" }).getByRole("listitem")).toHaveCount(25);

  const admin = await person("Admin");
  await admin.api.put(`/order/update-status/${orders[1].reference}`, {
    status: "rejected",
    reason: "Barred",
  });
  const desk = await admin.open(`/admin/orders?lot=${lot}`);
  for (const verb of ["Process", "Complete"]) {
    await desk.getByRole("link", { name: `${verb} list` }).click();
    await desk.getByRole("button", { name: `${verb} 29 orders` }).click();
    await expect(desk.getByRole("dialog")).toBeHidden();
  }
  await expect(page.getByText("29 of 30 delivered")).toBeVisible();
  await expectAccessible(page);
  expect(await copy("the result")).toContain(
    "0240000110 MTN 1GB: Delivered\n0240000111 MTN 1GB: Not delivered",
  );

  await page.getByRole("link", { name: /024 000 0110/ }).click();
  expect(await copy("this order")).toMatch(/^MTN 1GB for 0240000110\nStatus: Delivered\n[^₵]+$/);

  await page.goto("/home/my-transactions?status=rejected");
  await expect(page.getByRole("link", { name: "List of 30" })).toHaveCount(1);
  const download = page.waitForEvent("download");
  await page.getByRole("link", { name: "Download CSV" }).click();
  expect(readFileSync(await (await download).path(), "utf8")).toMatch(
    /^.+\r\n.+,024 000 0111,.+,Barred,\r\n$/,
  );

  await page.goto("/prices");
  expect(await copy("your selling prices")).toMatch(/prices\n\nMTN\n.+\n1GB: GH₵\s5\.00/);
  await expectBalancedBooks();
});
