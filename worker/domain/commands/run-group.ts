import { sql } from "drizzle-orm";
import { assert, only } from "#values/assert";
import { sumOf } from "#values/money";
import { ok, type Result } from "#values/result";
import { noSuchUser, type User, userById } from "../accounts/user";
import { commitMany, type Reads, type RowsOf, type Write } from "../core/batch";
import { compiledRead } from "../core/compiled";
import type { News } from "../core/news";
import { insertRows } from "../core/rows";
import type { CommandMessage, Shop } from "../core/shop";
import { balanceChange } from "../wallet/accounts";
import { keyReused } from "../wallet/command";
import { ledgerWrites, type Posting } from "../wallet/ledger";
import { commandKeys } from "../wallet/tables";
import { commandOfKind } from "./table";

type Key = typeof commandKeys.$inferSelect;

export interface GroupOutcome {
  /** One for each command, in order. */
  results: Result<unknown>[];
  news: News[];
}

/** Runs commands on one wallet with one read and one write. If it throws, the write may have committed. */
export async function runGroup(shop: Shop, userId: string, group: CommandMessage[]): Promise<GroupOutcome> {
  const { owner, keys, facts } = await readFacts(shop, userId, group);
  if (!owner) return { results: group.map(() => noSuchUser), news: [] };
  const { receipts, writes } = decideInOrder(shop, owner, keys, group, facts);
  if (receipts.every((receipt) => !receipt.ok)) return { results: receipts, news: [] };

  const readBacks = group.map(({ kind }, place) => {
    const receipt = receipts[place];
    return receipt?.ok ? commandOfKind(kind).readBack(shop.db, receipt.value) : {};
  });
  const [shared, ...afters] = await commitMany(shop.db, writes, [
    { owner: userById(shop.db, userId) },
    ...readBacks,
  ]);
  const ownerAfter = only(shared?.owner as User[], "the wallet's owner");

  // A repeat is news too: its first run may have committed and died before telling anyone.
  const news: News[] = [{ kind: "users", records: [ownerAfter] }];
  const results = group.map(({ kind }, place) => {
    const [receipt, after] = [receipts[place], afters[place]];
    assert(receipt && after, "each command has an outcome");
    if (!receipt.ok) return receipt;
    news.push(...commandOfKind(kind).news(after));
    return ok({ ...after, receipt: receipt.value, owner: ownerAfter });
  });
  return { results, news };
}

const usedKeys = compiledRead((db) =>
  db
    .select()
    .from(commandKeys)
    .where(sql`${commandKeys.scope} = ${sql.placeholder("scope")}
      and ${commandKeys.key} in (select value from json_each(${sql.placeholder("groupKeys")}))`),
);

async function readFacts(
  { db }: Shop,
  userId: string,
  group: CommandMessage[],
): Promise<{ owner: User | undefined; keys: Key[]; facts: RowsOf<Reads>[] }> {
  const groupKeys = JSON.stringify(group.map(({ key }) => key));
  const keyReads = [...new Set(group.map(scopeOf))].map((scope) => [
    scope,
    usedKeys(db, { scope, groupKeys }),
  ]);
  const [shared, keys = {}, ...facts] = await commitMany(
    db,
    [],
    [
      { owner: userById(db, userId) },
      Object.fromEntries(keyReads),
      ...group.map(({ kind, input }) => commandOfKind(kind).reads(db, input, userId)),
    ],
  );
  return {
    owner: (shared?.owner as User[] | undefined)?.[0],
    keys: Object.values(keys).flat() as Key[],
    facts,
  };
}

function decideInOrder(
  shop: Shop,
  owner: User,
  storedKeys: Key[],
  group: CommandMessage[],
  facts: RowsOf<Reads>[],
): { receipts: Result<unknown>[]; writes: Write[] } {
  const newKeys: Key[] = [];
  const postings: Posting[] = [];
  const writes: Write[] = [];
  let { balancePesewas } = owner;

  const receipts = group.map((message, place): Result<unknown> => {
    const { kind, input, actorId, key, fingerprint } = message;
    const scope = scopeOf(message);
    const first = [...storedKeys, ...newKeys].find((used) => used.scope === scope && used.key === key);
    if (first) return first.fingerprint === fingerprint ? ok(first.receipt) : keyReused;

    const call = { owner: { ...owner, balancePesewas }, actorId, input };
    const change = commandOfKind(kind).decide(shop, call, facts[place] ?? {});
    if (!change.ok) return change;
    const { transfers, receipt } = change.value;
    balancePesewas += sumOf(transfers, balanceChange);
    postings.push(...transfers.map((transfer) => ({ ...transfer, actorId })));
    writes.push(...change.value.writes);
    newKeys.push({ scope, key, fingerprint, receipt, createdAt: shop.now() });
    return ok(receipt);
  });
  return {
    receipts,
    writes: [...insertRows(commandKeys, newKeys), ...ledgerWrites(shop, owner.id, postings), ...writes],
  };
}

function scopeOf(message: CommandMessage): string {
  return message.actorId ?? "shop";
}
