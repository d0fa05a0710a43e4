import { afterAll, expect, test, vi } from "vitest";

// Test files share their loaded modules, so this one loads its own copies and leaves none behind.
const ask = vi.fn();
vi.resetModules();
vi.doMock("../ask", () => ({ canAsk: true, ask }));
const { gatherSettings } = await import("./settings");
afterAll(() => {
  vi.doUnmock("../ask");
  vi.resetModules();
});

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

test("a first run asks for the domain alone, and leaves the keys to the admin", async () => {
  ask.mockReset().mockResolvedValue("shop.example");
  expect(await gatherSettings({}, {})).toEqual({ SHOP_URL: "https://shop.example" });
  expect(ask).toHaveBeenCalledOnce();
});
