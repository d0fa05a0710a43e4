import { Form, Link, NavLink } from "@remix-run/react";
import { LogOut } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { Button } from "./button";
import { Logo, Tagline } from "./logo";

type Props = {
  title: string;
  home: string;
  wide?: boolean;
  /** Sits between the logo and the links. */
  search?: ReactNode;
  children: ReactNode;
};

/** The bar of a signed-in layout: the logo, `TopBarLink`s and the sign-out icon. */
export function TopBar({ title, home, wide, search, children }: Props): ReactElement {
  return (
    <header className="sticky top-0 z-20 border-b border-line bg-surface">
      <div className={`mx-auto flex h-14 items-center pr-1.5 pl-4 sm:h-16 ${wide ? "" : "max-w-5xl"}`}>
        <Link
          to={home}
          className="mr-auto flex min-h-11 min-w-9 items-center gap-2.5 font-bold tracking-tight"
        >
          <Logo />
          <span className="min-w-0 max-sm:sr-only">
            {title}
            <Tagline />
          </span>
        </Link>
        {search}
        <nav
          aria-label="Shortcuts"
          className="flex items-center justify-evenly max-[360px]:grow sm:gap-1 md:ml-auto"
        >
          {children}
        </nav>
        <Form method="post" action="/sign-out" replace>
          <Button type="submit" variant="quiet" size="icon" aria-label="Sign out" title="Sign out">
            <LogOut size={20} />
          </Button>
        </Form>
      </div>
    </header>
  );
}

export function TopBarLink({ to, children }: { to: string; children: ReactNode }): ReactElement {
  return (
    <NavLink
      to={to}
      end
      className="flex min-h-11 items-center rounded-xl px-1 text-sm font-semibold whitespace-nowrap text-muted hover:bg-sunken aria-[current]:text-accent min-[360px]:px-2.5 sm:px-3.5"
    >
      {children}
    </NavLink>
  );
}
