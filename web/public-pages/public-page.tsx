import { Link } from "@remix-run/react";
import type { ReactElement, ReactNode } from "react";
import { useRootData } from "../layout/root-data";
import { ButtonLink } from "../ui/button";
import { Logo, Tagline } from "../ui/logo";
import { PageHeader } from "../ui/page-header";
import { PublicLinks } from "./public-links";

type Props = {
  title: string;
  description: string;
  wide?: boolean;
  /** The label of the button that leads into the shop. */
  enter?: string;
  children: ReactNode;
};

/** The frame of a page that anyone may read, signed in or not. */
export function PublicPage({
  title,
  description,
  wide,
  enter = "Go to shop",
  children,
}: Props): ReactElement {
  const width = wide ? "max-w-5xl" : "max-w-2xl";
  return (
    <div className="flex min-h-dvh flex-col">
      <header className="border-b border-line bg-surface">
        <div className={`mx-auto flex h-14 items-center justify-between gap-3 px-4 sm:h-16 ${width}`}>
          <Link to="/" className="flex min-h-11 min-w-0 items-center gap-2.5 font-bold tracking-tight">
            <Logo />
            <span className="truncate">
              {useRootData().shopName}
              <Tagline />
            </span>
          </Link>
          <ButtonLink to="/" variant="soft" size="small" className="shrink-0">
            {enter}
          </ButtonLink>
        </div>
      </header>
      <main className={`mx-auto w-full flex-1 px-4 pt-4 md:pt-8 ${width}`}>
        <PageHeader title={title} description={description} />
        {children}
      </main>
      <footer className="py-4">
        <PublicLinks />
      </footer>
    </div>
  );
}
