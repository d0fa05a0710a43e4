import { DurableObject } from "cloudflare:workers";
import type { News } from "#domain/kernel";
import { hubOf, type ObjectBindings, walletOf } from "./stubs";

/** `visit` is a new id at every join, so that a user who reconnects during a relay is not removed as gone. */
type Member = { userId: string; visit: string };

/** One invocation may call only 1,000 objects, so a large audience is served by several. */
const membersPerRelay = 250;

/**
 * Knows which wallet objects have an open page, and passes them the news that is not their own:
 * the notice and products for everyone, and the whole shop's feed for admins.
 */
export class HubObject extends DurableObject<ObjectBindings> {
  readonly #sql = this.ctx.storage.sql;

  constructor(ctx: DurableObjectState, env: ObjectBindings) {
    super(ctx, env);
    this.#sql.exec(`
      create table if not exists members (userId text primary key, isAdmin integer not null, visit text not null);
      create index if not exists members_by_role on members (isAdmin)`);
  }

  join(userId: string, isAdmin: boolean): void {
    this.#sql.exec(
      "insert or replace into members values (?, ?, ?)",
      userId,
      Number(isAdmin),
      crypto.randomUUID(),
    );
  }

  tellAdmins(news: News[], exceptUserId = ""): Promise<void> {
    const admins = this.#sql.exec<Member>(
      "select * from members where isAdmin = 1 and userId != ?",
      exceptUserId,
    );
    return this.relay(admins.toArray(), news);
  }

  async tellEveryone(news: News[]): Promise<void> {
    const members = this.#sql.exec<Member>("select * from members").toArray();
    while (members.length > 0) await hubOf(this.env).relay(members.splice(0, membersPerRelay), news);
  }

  async relay(members: Member[], news: News[]): Promise<void> {
    await Promise.allSettled(
      members.map(async ({ userId, visit }) => {
        const isListening = await walletOf(this.env, userId).hear(news);
        if (!isListening) this.#sql.exec("delete from members where userId = ? and visit = ?", userId, visit);
      }),
    );
  }
}
