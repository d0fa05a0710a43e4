import { expect, test } from "vitest";
import { readSettings } from "../server/env";
import { withSandbox } from "./settings";

const shop = { SHOP_URL: "https://shop.test/", DATA_KEY: "k".repeat(32) };
const settingsWith = (own) => readSettings(withSandbox("http://127.0.0.1:9", { ...shop, ...own }));

test("a key of the owner's makes that service live, with none of the sandbox's secrets", () => {
  const settings = settingsWith({ DATAMART_API_KEY: " real\n", PAYSTACK_SECRET_KEY: "" });

  expect(settings).toMatchObject({
    DATAMART_API_KEY: "real",
    HUBNET_API_URL: "http://127.0.0.1:9/hubnet/api",
  });
  expect(settings.DATAMART_API_URL).toBeUndefined();
  expect(settings.DATAMART_WEBHOOK_SECRET).toBeUndefined();
  expect(settings.PAYSTACK_SECRET_KEY).toBeUndefined();
});

test.each([
  [{ PAYSTACK_API_URL: "http://paystack.test" }, "PAYSTACK_API_URL must be HTTPS"],
  [{ SMS_PROVIDER: "pigeon" }, "SMS_PROVIDER must be mnotify or arkesel"],
  [{ RESEND_API_KEY: "real" }, "EMAIL_FROM is needed with RESEND_API_KEY"],
  [{ DATA_KEY: "short" }, "DATA_KEY must be"],
])("%o is refused by name", (own, message) => {
  expect(() => settingsWith(own)).toThrow(message);
});
