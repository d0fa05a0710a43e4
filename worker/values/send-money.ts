import type { DataNetwork } from "./networks";

/** One of the shop's mobile-money accounts. It has at most one on each network. */
export interface MomoPayee {
  network: DataNetwork;
  phone: string;
  name: string;
}

/** Entries are given by name, since the networks renumber their menus. */
const menus: Record<DataNetwork, { dial: string; entry: string }> = {
  MTN: { dial: "*170#", entry: "Transfer Money" },
  Telecel: { dial: "*110#", entry: "Send Money" },
  AirtelTigo: { dial: "*110#", entry: "Send Money" },
};

/** The account on the payer's own network, or else the shop's main one, which is first. */
export function payeeFor<Payee extends MomoPayee>(
  payees: readonly Payee[],
  from: DataNetwork | undefined,
): Payee | undefined {
  return payees.find(({ network }) => network === from) ?? payees[0];
}

/** What a payer on the network `from` does to send a top-up. */
export function sendMoneySteps(
  from: DataNetwork,
  { network, phone, name }: MomoPayee,
  { amount, code }: { amount: string; code: string },
): string[] {
  const { dial, entry } = menus[from];
  const whom = from === network ? `the entry for a user on ${network}` : `other networks, then ${network}`;
  return [
    `Dial ${dial}. Choose ${entry}, then ${whom}.`,
    `Enter ${phone}, the amount ${amount}, and ${code} as the reference.`,
    `Check that the name is ${name}, then enter your PIN.`,
  ];
}
