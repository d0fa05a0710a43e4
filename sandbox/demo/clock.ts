/** A clock that moves only when it is told to. */
export class Clock {
  private stepMs = 0;

  constructor(public now: number) {}

  /** Jumps to an instant, and sets how far each `tick` goes from there. */
  set(at: number, stepMs: number): void {
    this.now = at;
    this.stepMs = stepMs;
  }

  tick(): void {
    this.now += this.stepMs;
  }
}
