import { expect, test } from "vitest";
import { runCapped, targetNames } from "../fuzz/run";

const seed = process.env.FUZZ_SEED ?? "2";
const count = Number(process.env.FUZZ_INPUTS ?? 10_000);

for (const target of targetNames) {
  test(`the ${target} reader never throws, hangs or reads what was not there`, async () => {
    const inputs = target === "xlsx" ? count / 10 : count;
    const read = await runCapped({ target, seed, inputs });
    console.log(`${target}: ${inputs} inputs of seed ${seed}, ${read} read, the rest refused`);
    expect(read).toBeGreaterThan(inputs / 20);
  });
}
