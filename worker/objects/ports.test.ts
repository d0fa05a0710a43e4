import { expect, test } from "vitest";
import { objectWallets } from "./ports";

/** Runs a command at a wallet's object whose first stub fails with these flags. */
async function runAfter(flags: object) {
  let stubs = 0;
  const get = () => {
    const isBroken = ++stubs === 1;
    return {
      run: () => (isBroken ? Promise.reject(Object.assign(new Error("Failed"), flags)) : { ok: true }),
    };
  };
  const wallets = objectWallets({ WALLETS: { idFromName: String, get } });
  return { answer: await wallets.run("user", {}).catch(({ message }) => message), stubs };
}

test("an object that was reset is called again through a new stub", async () => {
  expect(await runAfter({ retryable: true })).toEqual({ answer: { ok: true }, stubs: 2 });
});

test("an overloaded object is left alone, and the caller is told that it is busy", async () => {
  expect(await runAfter({ retryable: true, overloaded: true })).toMatchObject({
    answer: { ok: false, code: "busy" },
    stubs: 1,
  });
});

test("an object's own error is not tried again", async () => {
  expect(await runAfter({})).toEqual({ answer: "Failed", stubs: 1 });
});
