import { LOT, numberOf, PAY, PHONE, paste } from "./support/cart";
import { expect, test } from "./support/fixtures";

test.use({ demo: "history" });

test("a buyer reads how long delivery takes, and a slow supplier's warning of a new number", async ({
  shop,
  person,
  request,
}) => {
  // The shop remembers what it has heard of a number, so no other test may use these.
  const [single, listed, inList] = [9001, 9002, 9003].map(numberOf);
  await request.post(`${shop.sandboxUrl}/datamart/unlisted`, { form: { numbers: `${single} ${inList}` } });
  await request.post(`${shop.sandboxUrl}/datamart/switches`, { form: { checksNumbersSlowly: "on" } });
  const page = await (await person("Agent", { cedis: 50 })).open("/home", PHONE);
  const usualTime = page.getByText(/^MTN deliveries usually take/);

  await expect(page.getByRole("link", { name: /Delivery: In [~<]\d+ min$/ })).toHaveCount(3);
  await page.goto(`/home/buy/mtn?offer=1GB&receiver=${single}&step=confirm`);
  const warning = "024 700 9001 is new to MTN's bundle list, so delivery can take up to 3 days.";
  await expect(page.getByText(warning)).toBeVisible();
  await expect(usualTime).toBeHidden();
  await page.getByRole("button", PAY).tap();
  await page.getByRole("row").filter({ hasText: single }).getByRole("link").first().tap();
  await expect(page.getByText(`${warning} You do not need to buy again.`)).toBeVisible();

  await page.goto("/home/cart");
  await paste(page, `${listed} 1gb\n${inList} 1gb`);
  await page.getByRole("button", { name: /^Check/ }).tap();
  await expect(page.getByText("1 number here is new to MTN's bundle list")).toBeVisible();
  await expect(usualTime).toBeVisible();
  await page.getByRole("button", PAY).tap();
  await expect(page).toHaveURL(LOT);
  await expect(page.getByText(/^024 700 9003 is new .* You do not need to buy again\.$/)).toBeVisible();
});
