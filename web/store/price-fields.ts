// The price editor has a field for each bundle. Its name says which, so the action needs no list of its own.

export function priceFieldName({ network, offer }: { network: string; offer: string }): string {
  return `price:${network}:${offer}`;
}

/** The prices that were filled in. */
export function readPriceFields(
  form: Record<string, unknown>,
): { network: string; offer: string; price: string }[] {
  return Object.entries(form).flatMap(([name, price]) => {
    const [, network, offer] = /^price:([^:]+):(.+)$/.exec(name) ?? [];
    return network && offer && typeof price === "string" && price.trim() ? { network, offer, price } : [];
  });
}
