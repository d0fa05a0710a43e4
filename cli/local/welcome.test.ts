import { expect, test } from "vitest";
import { welcome } from "./welcome";

test("a service is named as live unless its address is on this computer", () => {
  const settings = {
    PAYSTACK_SECRET_KEY: "key",
    SMS_API_KEY: "key",
    SMS_API_URL: "http://127.0.0.1:9000/sms",
    HUBNET_API_KEY: "key",
    HUBNET_API_URL: "https://localhost.example.com",
  };
  expect(welcome({ url: "", dataDir: "", settings }, {})).toContain("messages: Paystack, Hubnet.");
  expect(welcome({ url: "", dataDir: "", settings: {} }, {})).toContain("No outside service is live");
});

test("--empty on a folder that holds the demo says that it changed nothing", () => {
  const shop = { url: "", dataDir: "kept", settings: {}, isEmpty: false };
  expect(welcome(shop, { demo: "none" })).toContain("kept already holds a shop");
  expect(welcome({ ...shop, isEmpty: true }, { demo: "none" })).not.toMatch(/already|demo-password/);
});
