import { expect, test } from "@playwright/test";
import { runCapped, targetNames } from "../fuzz/run";

const seed = process.env.FUZZ_SEED ?? "2";
const count = Number(process.env.FUZZ_INPUTS ?? 10_000);

for (const target of targetNames) {
  test(`the ${target} reader never throws, hangs or reads what was not there`, async () => {
    const inputs = target === "xlsx" ? count / 10 : count;
    const [read] = await runCapped({ target, seed, inputs });
    console.log(`${target}: ${inputs} inputs of seed ${seed}, ${read} read, the rest refused`);
    expect(read).toBeGreaterThan(inputs / 20);
  });
}

const header = "Phone,GB\n";
const floods = [
  ...["\n", "a\n", "5\n", "mtn\n", "1 ", "5gb ", "0240000011 ", "ﷺ"].map((token) => ["", token]),
  ...['",\n', '"a"a,\n', "a,a\n", ","].map((token) => [header, token]),
];

test("a list of one token repeated to 1 MB is read within the caps", async () => {
  const table: Record<string, object> = {};
  for (const [start, token] of floods) {
    // It rejects past either cap. The first size only warms the code up.
    const [, quarter, whole] = await runCapped({ start, token, sizes: [2 ** 16, 2 ** 18, 2 ** 20] });
    table[JSON.stringify(start + token)] = {
      "ms for 1 MB": Math.round(whole),
      "against 256 kB": (whole / quarter).toFixed(1),
    };
  }
  console.table(table);
});
