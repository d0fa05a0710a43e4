import { expect, test, vi } from "vitest";
import { ask } from "../ask";
import { gatherSettings } from "./settings";

vi.mock("../ask", () => ({ canAsk: true, ask: vi.fn() }));

test("a bad answer is asked for again, and a key is left out when a setting that it needs is skipped", async () => {
  const answers = {
    "Your own domain": ["http://shop.example", "shop.example"],
    "The SMS gateway's key": ["sms-key"],
    "Which gateway": ["pigeon", ""],
  };
  ask.mockImplementation(async (question) => {
    const [, left = []] = Object.entries(answers).find(([start]) => question.startsWith(start)) ?? [];
    return left.shift() ?? "";
  });

  const settings = await gatherSettings({ ask: "true" }, { HUBNET_API_KEY: "kept" });

  expect(settings).toEqual({ SHOP_URL: "https://shop.example", HUBNET_API_KEY: "kept", SMS_API_KEY: "" });
  expect(Object.values(answers).flat()).toEqual([]);
  expect(ask).toHaveBeenCalledWith("Hubnet's API key (set)", { hidden: true });
  expect(ask).not.toHaveBeenCalledWith("DataMart's webhook secret", expect.anything());
  expect(ask).not.toHaveBeenCalledWith("The approved sender name", expect.anything());
});
