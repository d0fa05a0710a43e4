import type { Payout } from "#domain/money/payouts";
import type { User } from "#domain/people/accounts";
import { dayMs } from "#values/dates";
import { formatCedis } from "#values/money";
import { formatPhone, networkOfPrefix } from "#values/phone";
import { plural } from "#values/text";

interface Facts {
  agent: Pick<User, "username" | "firstName" | "lastName" | "phone">;
  /** An earlier payout of this agent's was paid to the same number. */
  wasPaidThere: boolean;
  storeAgeMs: number | null;
  /** What the shop lost when payments into the agent's wallet were reversed, or their debts written off. */
  lostPesewas: number;
}

/** Time for the owners of stolen money that was spent in a store to have asked for it back. */
const newStoreMs = 14 * dayMs;

/** What argues against paying a payout, in a sentence each. */
export function warningsOf(
  payout: Payout,
  { agent, wasPaidThere, storeAgeMs, lostPesewas }: Facts,
): string[] {
  const { phone, network, payeeName } = payout;
  const { username } = agent;
  const issuer = networkOfPrefix(phone);
  const storeDays = Math.floor((storeAgeMs ?? 0) / dayMs);
  return [
    nameWarning(payeeName, agent),
    phone !== agent.phone && `This is not the number of ${username}'s account, ${formatPhone(agent.phone)}.`,
    !wasPaidThere && `${username} has not been paid to this number before.`,
    issuer && issuer !== network && `It goes to ${network}, but such numbers are usually on ${issuer}.`,
    storeAgeMs !== null &&
      storeAgeMs < newStoreMs &&
      `The store is new: it opened ${storeDays === 0 ? "less than a day" : plural(storeDays, "day")} ago.`,
    lostPesewas > 0 && `The shop has lost ${formatCedis(lostPesewas)} on reversed payments by ${username}.`,
  ].filter((warning) => typeof warning === "string");
}

function nameWarning(
  payeeName: string | null,
  { username, firstName, lastName }: Facts["agent"],
): string | false {
  if (payeeName === null)
    return "Paystack has given no name for this number. That happens to good numbers too.";
  const fullName = `${firstName} ${lastName}`.trim();
  const own = wordsOf(`${fullName} ${username}`);
  const isAlike = wordsOf(payeeName).some((word) => own.includes(word));
  return !isAlike && `The number belongs to ${payeeName}, which is not like ${fullName || username}.`;
}

/** Networks keep names in capitals, with no accents, and with E and O for Ɛ and Ɔ. Initials prove nothing. */
function wordsOf(name: string): string[] {
  const plain = name.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "");
  return (
    plain
      .replaceAll("ɛ", "e")
      .replaceAll("ɔ", "o")
      .match(/\p{L}{3,}/gu) ?? []
  );
}
