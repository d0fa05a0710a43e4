import { expect, test } from "vitest";
import { runSimulation } from "./run-simulation";

const digestsIn = (output: string): string[] => output.match(/(?<=digest )\w+/g) ?? [];

test("short seeds keep every promise, and a seed replays exactly", async () => {
  const digests: string[] = [];
  for (const seed of [1, 2, 1]) {
    const { ok, output } = await runSimulation({ seed, operations: 60 });
    expect(ok, output).toBe(true);
    expect(output).toContain("D1 fails after commit");
    expect(output).toContain("checkout in a store");
    digests.push(...digestsIn(output));
  }
  expect(digests).toEqual([digests[0], expect.not.stringMatching(digests[0]), digests[0]]);
});
