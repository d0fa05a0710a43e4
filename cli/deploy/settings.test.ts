import { expect, test } from "vitest";
import { settingsFile } from "#tests/settings-file";
import { gatherSettings } from "./settings";

test("a wrong setting is named and never shown, and an address is taken as people type it", async () => {
  const gather = (settings) => gatherSettings({ "env-file": settingsFile(settings) }, {});
  for (const [settings, message] of [
    [{ PAYSTACK_KEY: "hush" }, "PAYSTACK_KEY, which is not a setting"],
    [{ RESEND_API_KEY: "hush" }, "EMAIL_FROM is needed with RESEND_API_KEY"],
    [{ DATA_KEY: "hush" }, "DATA_KEY must be"],
    [{ SHOP_URL: "http://hush.example" }, "SHOP_URL must be an https://"],
  ]) {
    const error = await gather(settings).catch((thrown) => thrown);
    expect(error.message).toContain(message);
    expect(error.message).not.toContain("hush");
  }
  expect(await gather({ SHOP_URL: "Shop.Example/", DATA_KEY: "" })).toEqual({
    SHOP_URL: "https://shop.example",
  });
});
