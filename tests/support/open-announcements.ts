import { commit, insertRows } from "#domain/kernel";
import { getAnnouncements, quoteAnnouncement, sendAnnouncement } from "#domain/messaging/announcements";
import { users } from "#domain/people/accounts";
import { chatLinks } from "#tables/messaging/telegram";
import { openBot } from "./open-bot";
import { succeeded } from "./results";

/** As `openBot`, with that many Agents who each have a linked chat. */
export async function openAnnouncements(size: number) {
  const opened = await openBot();
  const { shop, admin, clock, calls, runJobs } = opened;
  const agents = Array.from({ length: size }, (_, place) => ({
    id: `agent-${place}`,
    username: `agent-${place}`,
    email: `agent-${place}@example.com`,
    phone: `0${550_000_000 + place}`,
    level: "Agent" as const,
    passwordHash: "",
    createdAt: clock.now - size + place,
    chatId: 8_000_000_000 + place,
  }));
  const links = agents.map(({ id, chatId, createdAt }) => ({ chatId, userId: id, name: id, createdAt }));
  await commit(shop.db, [...insertRows(users, agents), ...insertRows(chatLinks, links)]);

  const draft = { audience: "agents", text: "MTN is back.", sms: "plain", smsPrice: "0.035" } as const;
  const latest = async (failedMailingId?: string) => {
    const { page, failures } = succeeded(await getAnnouncements(shop, admin, { size: 1 }, failedMailingId));
    const byChannel = Object.fromEntries(page.rows[0].mailings.map((mailing) => [mailing.channel, mailing]));
    return { ...page.rows[0], ...byChannel, failures };
  };
  return {
    ...opened,
    agents,
    /** The newest announcement, with its mailings as `chat` and `sms`. */
    latest,
    quote: (changes = {}) => quoteAnnouncement(shop, admin, { ...draft, ...changes }),
    announce: (changes = {}) => sendAnnouncement(shop, admin, { ...draft, costPesewas: 100_000, ...changes }),
    /** Runs the jobs once a second. */
    async seconds(count: number): Promise<void> {
      for (let second = 0; second < count; second++, clock.now += 1000) await runJobs();
    },
    /** The number of each call that tried to send the draft by SMS. */
    texted: (): string[] =>
      calls
        .map(({ url }) => new URL(url).searchParams)
        .filter((query) => query.get("msg") === draft.text)
        .map((query) => `0${query.get("to").slice(-9)}`),
  };
}
