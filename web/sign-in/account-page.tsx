import { Link } from "@remix-run/react";
import type { ReactElement, ReactNode } from "react";
import { useRootData } from "../layout/root-data";
import { PublicLinks } from "../public-pages/public-links";
import { Card } from "../ui/card";
import { FlashMessage } from "../ui/flash-message";
import { Logo } from "../ui/logo";

type Props = {
  title: string;
  description: string;
  shortcut?: ReactNode;
  footer: ReactNode;
  children: ReactNode;
};

/** The frame of the screens for someone who is not signed in. */
export function AccountPage({ title, description, shortcut, footer, children }: Props): ReactElement {
  const { shopName, look } = useRootData();
  return (
    <div className="flex min-h-dvh flex-col lg:flex-row">
      <header className="wallet-face flex flex-col justify-between px-5 pt-7 pb-14 lg:w-5/12 lg:p-12">
        <p className="flex items-center gap-3 text-xl font-bold tracking-tight max-lg:justify-center">
          <Logo className="size-10 rounded-xl ring-1 ring-white/25" />
          <span className="min-w-0">{shopName}</span>
        </p>
        <p className="mt-2 text-sm text-white/80 max-lg:text-center lg:max-w-sm lg:text-4xl/tight lg:font-bold lg:tracking-tight lg:text-white">
          {look.tagline ?? "Data bundles for any number, in a few taps."}
        </p>
        <p className="text-sm font-medium text-white/80 max-lg:hidden">MTN · Telecel · AirtelTigo</p>
      </header>
      <main className="mx-auto -mt-8 w-full max-w-md px-4 pb-6 lg:my-auto lg:py-10">
        {shortcut}
        <Card className="sm:p-8">
          <FlashMessage />
          <h1 className="text-2xl font-bold tracking-tight">{title}</h1>
          <p className="mt-1 mb-5 text-sm text-muted">{description}</p>
          {children}
        </Card>
        <div className="mt-3 flex items-center justify-center gap-1.5 text-sm text-muted">{footer}</div>
        <PublicLinks />
      </main>
    </div>
  );
}

export function FooterLink({ to, children }: { to: string; children: ReactNode }): ReactElement {
  return (
    <Link to={to} className="link py-3">
      {children}
    </Link>
  );
}
