import type { ReactElement } from "react";

export function Logo({ className = "size-8" }: { className?: string }): ReactElement {
  return (
    <svg viewBox="0 0 32 32" aria-hidden className={`shrink-0 ${className}`}>
      <rect width="32" height="32" rx="9" className="fill-wallet" />
      <path d="M9.5 22v-3M16 22v-7.5" strokeWidth="3.5" strokeLinecap="round" className="stroke-white" />
      <path d="M22.5 22V10" strokeWidth="3.5" strokeLinecap="round" className="stroke-mtn" />
    </svg>
  );
}
