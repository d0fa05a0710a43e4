import type { Refusal } from "#values/result";

/** The refusal with what failed in front of why. */
export function headed(heading: string, refusal: Refusal): Refusal {
  return { ...refusal, message: `${heading} ${refusal.message}` };
}
