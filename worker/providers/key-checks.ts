import type { Supplier } from "#domain/fulfilment/suppliers";
import type { Fetch, KeyReport } from "#domain/kernel";

/** `isAccepted` makes the call. An adapter does not say why one failed, so this watches the reply's status. */
export async function tryKey(
  vendor: string,
  fetch: Fetch,
  isAccepted: (watched: Fetch) => Promise<boolean>,
): Promise<KeyReport> {
  const statuses: number[] = [];
  const accepted = await isAccepted(async (request) => {
    const response = await fetch(request);
    statuses.push(response.status);
    return response;
  });
  if (accepted) return { vendor, verdict: "accepted" };
  if (statuses.length === 0) return { vendor, verdict: "unreachable" };
  return { vendor, verdict: statuses.includes(401) || statuses.includes(403) ? "refused" : "unclear" };
}

/** A key check for a supplier that reports its balance. */
export function checkByBalance<Values>(
  vendor: string,
  connect: (values: Values, fetch: Fetch) => Supplier,
): (values: Values, fetch: Fetch) => Promise<KeyReport> {
  return (values, fetch) =>
    tryKey(
      vendor,
      fetch,
      async (watched) => typeof (await connect(values, watched).balance?.()) === "number",
    );
}
