import { expect, test } from "vitest";
import { openShop } from "#tests/open-shop";
import { commit } from "../database/transaction";
import { defineJob } from "./job";
import { watcherWrites, watchWrite } from "./watch";

const chat = defineJob("chat", { lane: "telegram", isSingle: true });
const text = defineJob("text", { lane: "sms", isSingle: true });

test("a change asks for one run of each job that watches it, however many there are", async () => {
  const { shop, sql } = await openShop();
  await commit(shop.db, [
    watchWrite(shop, "LOT", chat, "Ama"),
    watchWrite(shop, "LOT", chat, "Ama"),
    watchWrite(shop, "PAYMENT", chat, "Ama"),
    watchWrite(shop, "LOT", chat, "Kofi"),
    watchWrite(shop, "LOT", text, "Ama"),
    watchWrite(shop, "UNCHANGED", chat, "Esi"),
  ]);

  await commit(shop.db, watcherWrites(shop, ["LOT", "PAYMENT"]));
  await commit(shop.db, watcherWrites(shop, ["LOT"]));

  expect(await sql("select lane, kind, subject from jobs order by kind, subject")).toEqual([
    { lane: "telegram", kind: "chat", subject: "Ama" },
    { lane: "telegram", kind: "chat", subject: "Kofi" },
    { lane: "sms", kind: "text", subject: "Ama" },
  ]);
});
