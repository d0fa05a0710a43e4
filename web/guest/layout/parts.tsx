import type { ReactElement, ReactNode } from "react";

export type Tone = "info" | "success" | "warning" | "danger";

export function Message({ tone, children }: { tone: Tone; children: ReactNode }): ReactElement {
  return (
    <p className={`message ${tone}`} role={tone === "danger" ? "alert" : undefined}>
      {children}
    </p>
  );
}

/** A row of a `<dl>`. `id` lets a script fill in its value. */
export function Fact(props: { label: string; id?: string; children?: ReactNode }): ReactElement {
  return (
    <div className="row">
      <dt>{props.label}</dt>
      <dd id={props.id}>{props.children}</dd>
    </div>
  );
}

export function ButtonLink(props: { href: string; isPrimary?: boolean; children: ReactNode }): ReactElement {
  return (
    <a className={props.isPrimary ? "button primary" : "button"} href={props.href}>
      {props.children}
    </a>
  );
}

const MARKS = {
  phone: "M8 2h8a2 2 0 0 1 2 2v16a2 2 0 0 1-2 2H8a2 2 0 0 1-2-2V4a2 2 0 0 1 2-2m3 16h2",
  clock: "M12 2a10 10 0 1 0 .01 0M12 7v5l3 2",
  tick: "m4 13 5 5L20 7",
  alert: "M12 2a10 10 0 1 0 .01 0M12 7v6m0 4v.01",
  back: "M9 14 4 9l5-5M4 9h10a5.5 5.5 0 0 1 0 11h-3",
};

export interface Headline {
  mark: keyof typeof MARKS;
  tone: Tone;
  title: string;
  text: string;
}

/** The top of a page that reports something: a mark, a heading and a sentence or two. */
export function Banner({ mark, tone, title, text }: Headline): ReactElement {
  return (
    <div className="stack centred">
      <svg
        fill="none"
        strokeWidth="2"
        strokeLinecap="round"
        strokeLinejoin="round"
        className={`mark ${tone}`}
        viewBox="0 0 24 24"
        width="64"
        height="64"
        aria-hidden
      >
        <path d={MARKS[mark]} />
      </svg>
      <h1>{title}</h1>
      <p>{text}</p>
    </div>
  );
}
