/** A lot's orders that may be sent now, oldest first. */
export interface WaitingLot {
  lot: string;
  payer: string;
  orderIds: number[];
}

/**
 * The orders that wait for one supplier. The payer who has gone longest without a turn is next, so a newcomer
 * goes first. One payer's lots take turns among themselves.
 */
export class FairQueue {
  /** Each payer's lots, the next one first. None is empty. */
  readonly #lots = new Map<string, WaitingLot[]>();
  readonly #lastTurns = new Map<string, number>();
  #turns = 0;

  get size(): number {
    return [...this.#lots.values()].flat().reduce((sum, { orderIds }) => sum + orderIds.length, 0);
  }

  /** The lots that still have an order here. */
  get lots(): string[] {
    return [...this.#lots.values()].flat().map(({ lot }) => lot);
  }

  add(waiting: WaitingLot): void {
    if (waiting.orderIds.length === 0) return;
    this.#lots.set(waiting.payer, [...(this.#lots.get(waiting.payer) ?? []), waiting]);
  }

  /** Takes these lots out. Their payers keep their places, should they be added again. */
  remove(names: readonly string[]): void {
    const removed = new Set(names);
    for (const [payer, lots] of this.#lots)
      this.#keep(
        payer,
        lots.filter(({ lot }) => !removed.has(lot)),
      );
  }

  next(): { lot: string; orderId: number } | undefined {
    const lastTurn = (payer: string): number => this.#lastTurns.get(payer) ?? 0;
    const [payer] = [...this.#lots.keys()].sort((one, other) => lastTurn(one) - lastTurn(other));
    if (payer === undefined) return undefined;
    const [first, ...others] = this.#lots.get(payer) ?? [];
    const orderId = first?.orderIds.shift();
    if (!first || orderId === undefined) return undefined;
    this.#keep(payer, first.orderIds.length > 0 ? [...others, first] : others);
    this.#lastTurns.set(payer, ++this.#turns);
    if (this.#lots.size === 0) this.#lastTurns.clear();
    return { lot: first.lot, orderId };
  }

  #keep(payer: string, lots: WaitingLot[]): void {
    if (lots.length > 0) this.#lots.set(payer, lots);
    else this.#lots.delete(payer);
  }
}
