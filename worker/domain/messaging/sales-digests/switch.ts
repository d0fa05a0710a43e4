import { eq } from "drizzle-orm";
import type { Shop } from "#domain/kernel";
import type { User } from "#domain/people/accounts";
import { mutedDigests } from "./tables";

export async function isDigestOn({ db }: Shop, agent: User): Promise<boolean> {
  return (await db.select().from(mutedDigests).where(eq(mutedDigests.userId, agent.id))).length === 0;
}

export async function switchDigest({ db }: Shop, { id: userId }: User, isOn: boolean): Promise<void> {
  if (isOn) await db.delete(mutedDigests).where(eq(mutedDigests.userId, userId));
  else await db.insert(mutedDigests).values({ userId }).onConflictDoNothing();
}
