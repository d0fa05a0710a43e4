import { expect, test } from "vitest";
import { readSettings } from "../server/env";
import { connectServices } from "../server/services";
import { withoutKeys, withSandbox } from "./settings";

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

test("an empty shop has only the forwarder's secret and the owner's own keys, and a pasted key would reach a stand-in", () => {
  const connected = (own) =>
    connectServices(readSettings(withoutKeys("http://127.0.0.1:9", { ...shop, ...own })))
      .filter(({ adapter }) => adapter)
      .map(({ name }) => name);

  expect(connected({})).toEqual(["momo"]);
  expect(connected({ HUBNET_API_KEY: "real", DATAMART_API_URL: "http://127.0.0.1:8" })).toEqual([
    "hubnet",
    "momo",
  ]);
  expect(withoutKeys("http://127.0.0.1:9").PAYSTACK_API_URL).toBe("http://127.0.0.1:9/paystack/api");
});

test.each([
  [{ PAYSTACK_API_URL: "http://paystack.test" }, "PAYSTACK_API_URL must be HTTPS"],
  [{ SMS_PROVIDER: "pigeon" }, "SMS_PROVIDER must be mnotify or arkesel"],
  [{ RESEND_API_KEY: "real" }, "EMAIL_FROM is needed with RESEND_API_KEY"],
  [{ DATA_KEY: "short" }, "DATA_KEY must be"],
])("%o is refused by name", (own, message) => {
  expect(() => settingsWith(own)).toThrow(message);
});
