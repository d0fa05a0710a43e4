import { expect, test } from "vitest";
import { setLevel } from "#domain/people/accounts";
import { openBot } from "#tests/open-bot";
import { oneGb } from "#tests/open-shop";
import { openStore, setAgentPrice } from "#tests/open-store";

test("an agent is told once of each rise of her cost past her price, and no other agent is", async () => {
  const opened = await openBot();
  const { shop, person, chatOf, runJobs } = opened;
  const [ama, kofi] = [await person("Agent"), await person("Agent")];
  await openStore(shop, ama);
  await openStore(shop, kofi, { prices: [], margin: { unit: "percent", amount: 10 } });
  const [hers, his] = [await chatOf(ama), await chatOf(kofi)];
  const toldAfter = async (offer: string, cedis: number): Promise<number> => {
    await setAgentPrice(opened, offer, cedis);
    await runJobs();
    return hers.messages.length;
  };
  expect(await toldAfter("1GB", 6)).toBe(0);
  expect(await toldAfter("1GB", 6.2)).toBe(1);
  expect(hers.last().text).toMatch(/MTN 1GB: you set GH₵\s6\.00, and it now costs you GH₵\s6\.20/);
  expect(await toldAfter("2GB", 9.5)).toBe(1);
  expect(await toldAfter("1GB", 6.5)).toBe(2);
  expect(await toldAfter("1GB", 4.5)).toBe(2);
  expect(await toldAfter("1GB", 6.2)).toBe(3);
  expect(his.messages).toEqual([]);
});

test("a change of level that raises her cost tells her too, however many stores come before hers", async () => {
  const { shop, admin, person, chatOf, runJobs, sql } = await openBot();
  const agent = await person("SuperAgent");
  await openStore(shop, agent, { prices: [{ ...oneGb, price: 4.3 }] });
  await sql(`with recursive n(i) as (select 1 union all select i + 1 from n where i < 150)
    insert into users (id, username, email, phone, password_hash, level, created_at)
    select '.' || i, 'u' || i, 'e' || i, 'p' || i, '', 'Agent', 0 from n`);
  await sql(`insert into stores (id, slug, name, whatsapp, notice, is_open, prices, warned_of, revision, created_at)
    select id, username, username, '', '', 1, '{}', '{}', 1, 0 from users where id like '.%'`);
  const chat = await chatOf(agent);
  await setLevel(shop, admin, agent.id, "Agent");
  await runJobs();
  expect(chat.messages.map(({ text }) => text)).toEqual([expect.stringMatching(/4\.30.*4\.50/)]);
});
