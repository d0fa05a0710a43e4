import { expect, test, vi } from "vitest";
import { liveSecretNames } from "../deploy/cloudflare";
import { checkSettings } from "./settings-checks";

vi.mock("../deploy/cloudflare");

const shop = { SHOP_URL: "https://shop.test", DATA_KEY: "k".repeat(32) };

async function faultsOf(own, live?: string[]) {
  const settings = { ...shop, ...own };
  vi.mocked(liveSecretNames).mockResolvedValue([...Object.keys(settings), ...(live ?? [])]);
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
