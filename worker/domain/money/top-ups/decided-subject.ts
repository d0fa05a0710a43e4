/** A job's subject for top-ups that were decided together. They get one message, since each SMS is billed. */
export function decidedSubject([first, ...others]: readonly string[]): string {
  return others.length === 0 ? `${first}` : `${first}+${others.length}`;
}

/** The first top-up of such a subject, and how many others went with it. */
export function readDecidedSubject(subject: string): { reference: string; others: number } {
  const [reference = "", others = 0] = subject.split("+");
  return { reference, others: Number(others) };
}
