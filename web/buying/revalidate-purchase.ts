import type { ShouldRevalidateFunction } from "@remix-run/react";

/**
 * Remix does not reload data after a refusal. A buy dialog must, to show a changed price or balance, or an
 * order that was placed although the response was lost.
 */
export const shouldRevalidate: ShouldRevalidateFunction = ({ actionStatus, defaultShouldRevalidate }) =>
  actionStatus !== undefined || defaultShouldRevalidate;
