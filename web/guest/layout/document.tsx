import type { ReactElement, ReactNode } from "react";
import { paletteCss, paletteOf } from "#values/palette";
import { faviconOf } from "../../layout/look.server";
import { type Brand, shopPath } from "./brand";
import css from "./guest.css?inline";

export interface GuestPage {
  brand: Brand;
  title: string;
  body: ReactNode;
  /** What a shared link shows. A page without it is private, and is kept out of search engines. */
  preview?: { description: string; url: string; image: string };
  /** Without scripts, the page goes on to this address after a wait. */
  refresh?: { seconds: number; url: string } | undefined;
  /** Styles beyond the common sheet. */
  css?: string;
  script?: string;
}

/** A whole page in one response: nothing that it needs in order to be painted or used is fetched. */
export function Document({ page, nonce }: { page: GuestPage; nonce: string }): ReactElement {
  const { brand, preview, refresh, script } = page;
  const title = `${page.title} · ${brand.name}`;
  const palette = paletteOf(brand.look.colour);
  const colours = brand.look.colour && paletteCss(palette, "--");
  return (
    <html lang="en-GH">
      <head>
        <meta charSet="utf-8" />
        <meta name="viewport" content="width=device-width,initial-scale=1" />
        <title>{title}</title>
        {preview ? (
          <>
            <meta property="og:title" content={title} />
            <meta property="og:description" name="description" content={preview.description} />
            <meta property="og:url" content={preview.url} />
            <meta property="og:image" content={preview.image} />
            <meta property="og:type" content="website" />
          </>
        ) : (
          <meta name="robots" content="noindex" />
        )}
        {refresh && (
          <noscript>
            <meta httpEquiv="refresh" content={`${refresh.seconds};url=${refresh.url}`} />
          </noscript>
        )}
        <meta name="theme-color" content={palette.card.wallet} />
        <link rel="icon" href={faviconOf(brand.look) ?? "/favicon.svg"} />
        <style nonce={nonce} dangerouslySetInnerHTML={{ __html: css + (page.css ?? "") + colours }} />
      </head>
      <body>
        <Header brand={brand} />
        <main>{page.body}</main>
        <Footer brand={brand} />
        {script && <script nonce={nonce} dangerouslySetInnerHTML={{ __html: script }} />}
      </body>
    </html>
  );
}

function Header({ brand }: { brand: Brand }): ReactElement {
  return (
    <header>
      <nav>
        <a className="brand" href={brand.path}>
          <Logo brand={brand} />
          <span>{brand.name}</span>
        </a>
        <a href={`${brand.path}?show=orders`}>My orders</a>
      </nav>
      {brand.look.tagline && <p>{brand.look.tagline}</p>}
    </header>
  );
}

function Logo({ brand }: { brand: Brand }): ReactElement {
  if (brand.logoUrl) return <img src={brand.logoUrl} alt="" width="36" height="36" />;
  if (brand.isStore) {
    return (
      <svg viewBox="0 0 32 32" width="36" aria-hidden>
        <text x="16" y="22" textAnchor="middle" fill="#fff">
          {/[\p{L}\d]/u.exec(brand.name)?.[0].toUpperCase()}
        </text>
      </svg>
    );
  }
  return (
    <svg viewBox="0 0 32 32" width="36" aria-hidden strokeWidth="3.5" strokeLinecap="round">
      <path d="M9.5 22v-3M16 22v-7.5" stroke="#fff" />
      <path d="M22.5 22V10" stroke="#ffcb05" />
    </svg>
  );
}

function Footer({ brand }: { brand: Brand }): ReactElement {
  const { name, seller, isStore, path, contacts } = brand;
  return (
    <footer>
      {isStore && <small>{`Sold and delivered by ${seller}. ${name} is its agent.`}</small>}
      {contacts.map(({ label, href }) => (
        <a key={href} href={href} rel="noreferrer">
          {label}
        </a>
      ))}
      <a href={`${path}?show=privacy`}>Privacy</a>
      {path === shopPath && <a href="/">Sign in</a>}
    </footer>
  );
}
