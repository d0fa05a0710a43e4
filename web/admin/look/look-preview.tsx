import { type ReactElement, useContext } from "react";
import { declarations, greys, paletteOf } from "#values/palette";
import { PageContext } from "../../layout/page-context";
import { useRootData } from "../../layout/root-data";
import { Card } from "../../ui/card";
import { Logo } from "../../ui/logo";
import { Money } from "../../ui/money";
import type { SavedLook } from "./look-fields";

const THEMES = ["light", "dark"] as const;

/** Both themes at once, whichever the admin's own phone is in. */
export function LookPreview({ colour, tagline, logo, maskableIcon }: SavedLook): ReactElement {
  const { nonce } = useContext(PageContext);
  const { shopName } = useRootData();
  const palette = paletteOf(colour);
  const css = THEMES.map(
    (theme) =>
      `[data-preview=${theme}]{${declarations({ ...greys[theme], ...palette[theme], ...palette.card }, "--color-")}}`,
  ).join("");
  return (
    <Card title="Preview">
      <style nonce={nonce} dangerouslySetInnerHTML={{ __html: css }} />
      <div className="grid grid-cols-1 gap-3 sm:grid-cols-2">
        {THEMES.map((theme) => (
          <figure
            key={theme}
            data-preview={theme}
            aria-label={`In the ${theme} theme`}
            className="overflow-hidden rounded-xl border border-line bg-page text-ink"
          >
            <div className="flex h-14 items-center gap-2.5 border-b border-line bg-surface px-3">
              <Logo src={logo} />
              <p className="min-w-0">
                <span className="block truncate font-bold tracking-tight">{shopName}</span>
                <span className="block truncate text-xs text-muted">{tagline}</span>
              </p>
            </div>
            <Sample />
          </figure>
        ))}
      </div>
      <figure className="mt-4 flex items-center gap-3">
        <img
          src={maskableIcon || "/icons/maskable.png"}
          alt=""
          className="size-14 rounded-full ring-1 ring-line"
        />
        <figcaption className="text-sm text-muted">
          On a home screen. A phone that has installed the shop can take a few days to change it.
        </figcaption>
      </figure>
    </Card>
  );
}

function Sample(): ReactElement {
  return (
    <div className="grid grid-cols-2 gap-2 p-3 text-center text-sm font-semibold">
      <p className="wallet-face col-span-2 rounded-xl p-3 text-left text-xl font-bold">
        <span className="block text-sm font-normal text-white/80">Wallet balance</span>
        <Money pesewas={12_500} />
      </p>
      <p className="rounded-xl bg-accent-soft py-2.5 text-accent">Top up</p>
      <p className="rounded-xl bg-accent py-2.5 text-on-accent">Pay</p>
    </div>
  );
}
