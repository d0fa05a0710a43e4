import type { ReactElement, ReactNode } from "react";
import { classNames } from "./class-names";

type Props = { title?: string; className?: string; children: ReactNode };

export function Card({ title, className, children }: Props): ReactElement {
  return (
    <section className={classNames("rounded-2xl border border-line bg-surface p-5 shadow-card", className)}>
      {title && <h2 className="mb-4 font-semibold">{title}</h2>}
      {children}
    </section>
  );
}
