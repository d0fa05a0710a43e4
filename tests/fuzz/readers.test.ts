import { expect, test } from "vitest";
import { runCapped, targetNames } from "./run";

test("no reader throws, hangs or reads what was not there", async () => {
  for (const target of targetNames) {
    const read = await runCapped({ target, seed: "1", inputs: target === "xlsx" ? 100 : 500 });
    expect(read, `${target} inputs that were read`).toBeGreaterThan(10);
  }
});
