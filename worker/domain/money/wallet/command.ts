import type { Database, News, Reads, RowsOf, Shop, Write } from "#domain/kernel";
import { type KeyedRequest, requestKeyOf } from "#domain/kernel/idempotency";
import type { User } from "#domain/people/accounts";
import type { Result } from "#values/result";
import type { Transfer } from "./ledger";

export interface Call<Input> {
  /** The wallet's user, with the balance and debt left by the commands ahead in the queue. */
  owner: User;
  actorId: string | null;
  input: Input;
}

/** A command's effects. They commit in one transaction with its idempotency key. */
export interface Change<Receipt> {
  transfers: Transfer[];
  writes: Write[];
  /** Small plain data that is stored with the key, and returned to any repeat. */
  receipt: Receipt;
}

/** One kind of change to a wallet. List it in `registry.ts`. */
export interface WalletCommand<
  Input = unknown,
  Facts extends Reads = Reads,
  Receipt = unknown,
  After extends Reads = Reads,
> {
  kind: string;
  reads(db: Database, input: Input, ownerId: string): Facts;
  /** Pure and synchronous, so that it can be run again after a lost race. */
  decide(shop: Shop, call: Call<Input>, facts: RowsOf<Facts>): Result<Change<Receipt>>;
  /** Runs last in the same transaction, so that the result and the news show what was committed. */
  readBack(db: Database, receipt: Receipt): After;
  news?(after: RowsOf<After>): News[];
}

export type Done<Receipt, After extends Reads> = RowsOf<After> & { receipt: Receipt; owner: User };

export function defineCommand<Input, Facts extends Reads, Receipt, After extends Reads>(
  command: WalletCommand<Input, Facts, Receipt, After>,
): WalletCommand<Input, Facts, Receipt, After> {
  return command;
}

export interface CommandRequest<Input> extends Omit<KeyedRequest, "content"> {
  userId: string;
  input: Input;
  /** What makes two requests the same, when that is not all of `input`. */
  content?: unknown;
}

export async function runCommand<Input, Facts extends Reads, Receipt, After extends Reads>(
  shop: Shop,
  { kind }: WalletCommand<Input, Facts, Receipt, After>,
  request: CommandRequest<Input>,
): Promise<Result<Done<Receipt, After>>> {
  const { userId, input, content = input } = request;
  const key = requestKeyOf(shop, { ...request, content: [kind, userId, content] });
  if (!key.ok) return key;
  const done = await shop.wallets.run(userId, { ...key.value, kind, input });
  return done as Result<Done<Receipt, After>>;
}
