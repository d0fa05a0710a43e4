import { expect, test } from "vitest";
import { callService, withoutEchoes } from "./http";

test("a key that a service echoes is blanked, in each spelling, before an adapter reads it", async () => {
  const key = "a/long+secret=key";
  const echo = async () =>
    new Response(`Bad ${key}, ${encodeURIComponent(key)}, a\\/long+secret=key`, { status: 401 });
  const reply = await callService(withoutEchoes(echo, [key]), { url: "https://service.test" });
  expect(reply).toMatchObject({ status: 401, text: "Bad …, …, …" });
});
