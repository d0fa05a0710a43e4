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
  /** The name that its list gave the receiver. */
  customer?: string | undefined;
};

export type StoredCart = {
  /** The user's id. */
  owner: string;
  /** The idempotency key of this cart's payment. Edits keep it, and only the shop says that it is spent. */
  key: string;
  rows: CartRow[];
  /** What the rows' lists held and was not read, such as hidden rows. */
  leftOut?: string[] | undefined;
  /** A payment under this key got no answer and may still arrive, so even an emptied cart keeps the key. */
  unanswered?: boolean | undefined;
  /** A new list, which waits for its user to say whether it joins the rows or replaces them. */
  pasted?: CartRow[] | undefined;
  pastedLeftOut?: string[] | undefined;
};

export type CartChanges = Partial<Omit<StoredCart, "owner" | "key" | "unanswered">>;

/** As many as one payment can buy. */
export const MAX_ROWS = 2000;

const ITEM = "cart";
const CHANGED = "cart-changed";

/** The cart's text while the browser refuses to store it. It then lasts as long as the page. */
let unsaved: string | null | undefined;

/** The cart as text, which stays equal for as long as the cart does. */
export function cartText(): string | null {
  try {
    return unsaved === undefined ? localStorage.getItem(ITEM) : unsaved;
  } catch {
    return null;
  }
}

export function isCartUnsaved(): boolean {
  return Boolean(unsaved);
}

export function parseCart(text: string | null): StoredCart | null {
  try {
    const cart: StoredCart = JSON.parse(text ?? "null");
    if (!Array.isArray(cart.rows)) return null;
    // As 0.1.0 stored it, a colon and a time follow the user's id, and `unanswered` is an object.
    return { ...cart, owner: cart.owner.replace(/:.*/, ""), unanswered: Boolean(cart.unanswered) };
  } catch {
    return null;
  }
}

export function readCart(owner: string): StoredCart | null {
  const cart = parseCart(cartText());
  return cart?.owner === owner ? cart : null;
}

export function keepCart(cart: StoredCart | null): void {
  const text = cart && (cart.rows.length > 0 || cart.unanswered || cart.pasted) ? JSON.stringify(cart) : null;
  try {
    if (text) localStorage.setItem(ITEM, text);
    else localStorage.removeItem(ITEM);
    unsaved = undefined;
  } catch {
    unsaved = text;
  }
  window.dispatchEvent(new Event(CHANGED));
}

/** The cart that is left when its own rows are gone: the list that was waiting beside them, if any. */
export function withOnlyPasted({ owner, pasted = [], pastedLeftOut }: StoredCart, key: string): StoredCart {
  return { owner, key, rows: pasted, leftOut: pastedLeftOut };
}

/** False when the cart is full. */
export function addToCart(owner: string, bundle: Pick<CartRow, "network" | "offer" | "receiver">): boolean {
  const cart = readCart(owner) ?? { owner, key: newKey(), rows: [] };
  if (cart.rows.length >= MAX_ROWS) return false;
  const line = Math.max(0, ...cart.rows.map((row) => row.line)) + 1;
  keepCart({ ...cart, rows: [...cart.rows, { line, text: "", ...bundle }] });
  return true;
}

/** Calls back when this tab or another changes the cart. */
export function watchCart(onChange: () => void): () => void {
  const events = [CHANGED, "storage"];
  for (const event of events) window.addEventListener(event, onChange);
  return () => {
    for (const event of events) window.removeEventListener(event, onChange);
  };
}

export function newKey(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}
