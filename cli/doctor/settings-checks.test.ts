import { afterAll, expect, test, vi } from "vitest";

// Test files share their loaded modules, so this one loads its own copies and leaves none behind.
const liveSecretNames = vi.fn();
vi.resetModules();
vi.doMock("../deploy/cloudflare", () => ({ liveSecretNames }));
const { checkSettings } = await import("./settings-checks");
afterAll(() => {
  vi.doUnmock("../deploy/cloudflare");
  vi.resetModules();
});

const shop = { SHOP_URL: "https://shop.test", DATA_KEY: "k".repeat(32) };

async function faultsOf(own, live?: string[]) {
  const settings = { ...shop, ...own };
  liveSecretNames.mockResolvedValue([...Object.keys(settings), ...(live ?? [])]);
  const findings = await checkSettings({ settings, isRemote: Boolean(live) });
  return findings.filter(({ level }) => level === "fault").map(({ text }) => text);
}

test.each(["DATAMART", "BUNDLEPORTAL"])(
  "a missing %s webhook secret is a fault that says what it costs",
  async (name) => {
    const [key, secret] = [`${name}_API_KEY`, `${name}_WEBHOOK_SECRET`];
    const missing = [expect.stringMatching(`^${secret} is not set. Every report .* is refused`)];

    expect(await faultsOf({ [key]: "key" })).toEqual(missing);
    expect(await faultsOf({ [key]: "key", [secret]: "" })).toEqual(missing);
    expect(await faultsOf({}, [key])).toEqual(missing);
    expect(await faultsOf({})).toEqual([]);
    expect(await faultsOf({ [key]: "key", [secret]: "secret" })).toEqual([]);
    expect(await faultsOf({ [key]: "key" }, [secret])).toEqual([]);
  },
);
