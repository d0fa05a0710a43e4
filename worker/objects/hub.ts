import { DurableObject } from "cloudflare:workers";
import type { News } from "#domain/kernel";
import { type ObjectBindings, walletOf } from "./stubs";

/** `visit` is a new id at every join, so that a user who reconnects during a relay is not removed as gone. */
type Member = { userId: string; visit: string };

/** News for everyone, as JSON. It has reached the members whose ids sort up to `toldUpTo`. */
type Broadcast = { id: number; news: string; toldUpTo: string };

/** One invocation may call only 1,000 objects, so a large audience is served by several alarms. */
export const membersPerAlarm = 250;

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
      create index if not exists members_by_role on members (isAdmin);
      create table if not exists broadcasts (id integer primary key, news text not null, toldUpTo text not null)`);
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
    return this.#relay(admins.toArray(), news);
  }

  /** Leaves the work to the alarm. Calls from the hub to itself would each go deeper, and production allows 16. */
  async tellEveryone(news: News[]): Promise<void> {
    this.#sql.exec("insert into broadcasts (news, toldUpTo) values (?, '')", JSON.stringify(news));
    await this.ctx.storage.setAlarm(Date.now());
  }

  /** Passes the oldest broadcast to its next members, so that older news never overtakes newer. */
  override async alarm(): Promise<void> {
    const broadcast = this.#oldestBroadcast();
    if (!broadcast) return;
    const members = this.#sql
      .exec<Member>(
        "select * from members where userId > ? order by userId limit ?",
        broadcast.toldUpTo,
        membersPerAlarm,
      )
      .toArray();
    await this.#relay(members, JSON.parse(broadcast.news));
    const lastOfFullPage = members[membersPerAlarm - 1];
    if (lastOfFullPage)
      this.#sql.exec("update broadcasts set toldUpTo = ? where id = ?", lastOfFullPage.userId, broadcast.id);
    else this.#sql.exec("delete from broadcasts where id = ?", broadcast.id);
    if (this.#oldestBroadcast()) await this.ctx.storage.setAlarm(Date.now());
  }

  #oldestBroadcast(): Broadcast | undefined {
    return this.#sql.exec<Broadcast>("select * from broadcasts order by id limit 1").toArray()[0];
  }

  async #relay(members: Member[], news: News[]): Promise<void> {
    await Promise.allSettled(
      members.map(async ({ userId, visit }) => {
        const isListening = await walletOf(this.env, userId).hear(news);
        if (!isListening) this.#sql.exec("delete from members where userId = ? and visit = ?", userId, visit);
      }),
    );
  }
}
