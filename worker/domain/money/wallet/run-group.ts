import {
  type CommandMessage,
  commitMany,
  type News,
  type Reads,
  type RowsOf,
  type Shop,
  type Write,
} from "#domain/kernel";
import { keyWrites, replay, type SpentKey, spentKeyRow, spentKeys } from "#domain/kernel/idempotency";
import { noSuchUser, type User, userById, userNews } from "#domain/people/accounts";
import { assert, only } from "#values/assert";
import { ok, type Result } from "#values/result";
import type { WalletCommand } from "./command";
import { ledgerWrites, type Posting } from "./ledger";
import { afterTransfers, debtEventWrites, withRepayment } from "./repay-debt";

export interface GroupOutcome {
  /** One for each command, in order. */
  results: Result<unknown>[];
  news: News[];
}

/** Group commit: runs one wallet's commands with one read and one write. Even a throw may have committed. */
export async function runGroup(shop: Shop, userId: string, group: CommandMessage[]): Promise<GroupOutcome> {
  const { owner, keys, facts } = await readFacts(shop, userId, group);
  if (!owner) return { results: group.map(() => noSuchUser), news: [] };
  const { receipts, writes } = decideInOrder(shop, owner, keys, group, facts);
  if (receipts.every((receipt) => !receipt.ok)) return { results: receipts, news: [] };

  const readBacks = group.map(({ kind }, place) => {
    const receipt = receipts[place];
    return receipt?.ok ? commandOfKind(shop, kind).readBack(shop.db, receipt.value) : {};
  });
  const [shared, ...afters] = await commitMany(shop.db, writes, [
    { owner: userById(shop.db, userId) },
    ...readBacks,
  ]);
  const ownerAfter = only(shared?.owner as User[], "the wallet's owner");

  // A repeat is published too: its first run may have committed and crashed before notifying anyone.
  const news = userNews.of([ownerAfter]);
  const results = group.map(({ kind }, place) => {
    const [receipt, after] = [receipts[place], afters[place]];
    assert(receipt && after, "each command has an outcome");
    if (!receipt.ok) return receipt;
    news.push(...(commandOfKind(shop, kind).news?.(after) ?? []));
    return ok({ ...after, receipt: receipt.value, owner: ownerAfter });
  });
  return { results, news };
}

async function readFacts(
  shop: Shop,
  userId: string,
  group: CommandMessage[],
): Promise<{ owner: User | undefined; keys: SpentKey[]; facts: RowsOf<Reads>[] }> {
  const { db } = shop;
  const [shared, ...facts] = await commitMany(
    db,
    [],
    [
      { owner: userById(db, userId), keys: spentKeys(db, group) },
      ...group.map(({ kind, input }) => commandOfKind(shop, kind).reads(db, input, userId)),
    ],
  );
  const { owner, keys } = shared as { owner: User[]; keys: SpentKey[] };
  return { owner: owner[0], keys, facts };
}

function decideInOrder(
  shop: Shop,
  owner: User,
  storedKeys: SpentKey[],
  group: CommandMessage[],
  facts: RowsOf<Reads>[],
): { receipts: Result<unknown>[]; writes: Write[] } {
  const newKeys: SpentKey[] = [];
  const postings: Posting[] = [];
  const writes: Write[] = [];
  let current = owner;

  const receipts = group.map((message, place): Result<unknown> => {
    const { kind, input, actorId } = message;
    const first = replay(message, [...storedKeys, ...newKeys]);
    if (first) return first;

    const call = { owner: current, actorId, input };
    const change = commandOfKind(shop, kind).decide(shop, call, facts[place] ?? {});
    if (!change.ok) return change;
    const { receipt } = change.value;
    const transfers = withRepayment(current, change.value.transfers);
    postings.push(...transfers.map((transfer) => ({ ...transfer, actorId })));
    writes.push(...change.value.writes, ...debtEventWrites(shop, current, transfers));
    current = afterTransfers(current, transfers);
    newKeys.push(spentKeyRow(shop, message, receipt));
    return ok(receipt);
  });
  return {
    receipts,
    writes: [...keyWrites(newKeys), ...ledgerWrites(shop, owner.id, postings, owner.debtPesewas), ...writes],
  };
}

function commandOfKind({ registry }: Shop, kind: string): WalletCommand {
  const command = registry.commands.find((one) => one.kind === kind);
  assert(command, `the command ${kind} is in the registry`);
  return command as WalletCommand;
}
