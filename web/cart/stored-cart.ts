/** A row as the device keeps it. Prices are never kept: the shop gives them afresh each time. */
export type CartRow = {
  /** Its line in the list that it came from, or the next free number for a bundle that was added alone. */
  line: number;
  text: string;
  network: string | null;
  offer: string | null;
  receiver: string | null;
  /** Why the line could not be read. Only an edit of the row takes it away. */
  doubt?: string | undefined;
};

export type StoredCart = {
  owner: string;
  /** The idempotency key of this cart's payment. It outlives reloads, so a retry never pays twice. */
  key: string;
  rows: CartRow[];
  /** A payment for the first `count` rows that has had no answer yet. */
  unanswered?: { count: number; totalPesewas: number };
};

const ITEM = "cart";
const CHANGED = "cart-changed";

/** The cart as text, which stays equal for as long as the cart does. */
export function cartText(): string | null {
  try {
    return localStorage.getItem(ITEM);
  } catch {
    return null;
  }
}

export function parseCart(text: string | null): StoredCart | null {
  try {
    const cart: StoredCart | null = JSON.parse(text ?? "null");
    // In a cart stored by 0.1.0, a colon and the time of the sign-in follow the user's id.
    return cart && Array.isArray(cart.rows) ? { ...cart, owner: cart.owner.replace(/:.*/, "") } : null;
  } catch {
    return null;
  }
}

export function readCart(owner: string): StoredCart | null {
  const cart = parseCart(cartText());
  return cart?.owner === owner ? cart : null;
}

/** False when the browser stores nothing for this site, or has no room. */
export function keepCart(cart: StoredCart | null): boolean {
  try {
    if (cart?.rows.length) localStorage.setItem(ITEM, JSON.stringify(cart));
    else localStorage.removeItem(ITEM);
  } catch {
    return false;
  }
  window.dispatchEvent(new Event(CHANGED));
  return true;
}

export function addToCart(owner: string, bundle: Pick<CartRow, "network" | "offer" | "receiver">): boolean {
  const cart = readCart(owner) ?? { owner, key: newKey(), rows: [] };
  const line = Math.max(0, ...cart.rows.map((row) => row.line)) + 1;
  return keepCart({ ...cart, rows: [...cart.rows, { line, text: "", ...bundle }] });
}

/** Takes out the rows that were paid for under `key`. Any added since become a new cart. */
export function dropPaidRows(key: string): void {
  const cart = parseCart(cartText());
  if (cart?.key !== key) return;
  keepCart({ owner: cart.owner, key: newKey(), rows: cart.rows.slice(cart.unanswered?.count ?? Infinity) });
}

/** Calls back when this tab or another changes the cart. */
export function watchCart(onChange: () => void): () => void {
  const events = [CHANGED, "storage"];
  for (const event of events) window.addEventListener(event, onChange);
  return () => {
    for (const event of events) window.removeEventListener(event, onChange);
  };
}

function newKey(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}
