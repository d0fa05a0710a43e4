import { expect, test } from "vitest";
import { openBot } from "#tests/open-bot";

test("a linked chat is answered", async () => {
  const { chatOf, admin } = await openBot();
  const chat = await chatOf(admin);
  expect((await chat.send("hello")).text).toContain("did not understand");
  await chat.tapData("x");
  expect(chat.messages).toHaveLength(2);
});
