import { expect, test } from "vitest";
import { withRetries } from "./retry";

/** Fails with the same error every time, and tells what each try was told and how long each wait was. */
async function failing(message: string, jitter = 255) {
  const waits = [];
  const tries = [];
  const timing = { sleep: async (ms) => void waits.push(ms), random: () => Uint8Array.of(jitter) };
  const error = new Error("Failed query", { cause: new Error(`D1_ERROR: ${message}`) });
  const attempt = async (wasDropped) => {
    tries.push(wasDropped);
    throw error;
  };
  await expect(withRetries(timing, attempt)).rejects.toBe(error);
  return { waits, tries };
}

test.each([
  "D1 DB reset because its code was updated.",
  "Internal error while starting up D1 DB storage caused object to be reset.",
  "Internal error in D1 DB storage caused object to be reset.",
  "Network connection lost.",
  "Replica disconnected from primary.",
  "Cannot resolve D1 DB due to transient issue on remote node.",
  "Can't read from request stream because client disconnected.",
])("%s is tried again, as a write that may have committed", async (message) => {
  expect((await failing(message)).tries).toEqual([false, true, true, true, true, true]);
});

test.each([
  "D1 DB is overloaded. Requests queued for too long.",
  "D1 DB is overloaded. Too many requests queued.",
  "D1 DB storage operation exceeded timeout which caused object to be reset.",
  "D1 DB's isolate exceeded its memory limit and was reset.",
  "D1 DB exceeded its CPU time limit and was reset.",
  "no such table: orders",
])("%s is not tried again", async (message) => {
  expect(await failing(message)).toEqual({ tries: [false], waits: [] });
});

test("a lost race is tried again, as a write that did not commit", async () => {
  expect((await failing("UNIQUE constraint failed: users.phone")).tries).toEqual(Array(6).fill(false));
});

test("each wait is a random share of a limit that doubles", async () => {
  expect((await failing("Network connection lost.", 255)).waits).toEqual([50, 100, 200, 400, 800]);
  expect((await failing("Network connection lost.", 51)).waits).toEqual([10, 20, 40, 80, 160]);
});
