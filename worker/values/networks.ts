export const dataNetworks = ["MTN", "Telecel", "AirtelTigo"] as const;
export const afa = "AFA Registration";
export const networks = [...dataNetworks, afa] as const;

export type DataNetwork = (typeof dataNetworks)[number];
export type Network = (typeof networks)[number];

const otherNames = new Map<string, Network>([
  ["vodafone", "Telecel"],
  ["at", "AirtelTigo"],
  ["airtel", "AirtelTigo"],
  ["tigo", "AirtelTigo"],
  ["afa", afa],
]);

/** The network that a name means, in any case or spacing, former names included. */
export function findNetwork(name: string): Network | undefined {
  const key = lettersOf(name);
  return networks.find((network) => lettersOf(network) === key) ?? otherNames.get(key);
}

function lettersOf(name: string): string {
  return name.toLowerCase().replace(/[\s_-]/g, "");
}

/** `MTN 5GB`. An offer that is named after its network, as AFA's often is, is not said twice. */
export function bundleName({ network, offer }: { network: string; offer: string }, separator = " "): string {
  return offer === network ? offer : `${network}${separator}${offer}`;
}
