import type { ChangeEvent, ReactElement } from "react";
import { parseColour } from "#values/colour";
import { defaultPalette } from "#values/palette";
import { Field } from "../../ui/field";

const DEFAULT = defaultPalette.light.accent;

const SWATCHES = {
  "Default teal": "",
  Green: "#15803d",
  Blue: "#1750b5",
  Purple: "#6d28d9",
  Pink: "#be185d",
  Red: "#c81e1e",
  Orange: "#ea580c",
  Yellow: "#ffcb05",
  Black: "#111111",
};

/** The text field is what is sent. The swatches and the browser's picker only fill it in. */
export function ColourField({ saved, chosen }: { saved: string; chosen: string }): ReactElement {
  return (
    <div>
      <Field
        name="colour"
        label="Colour"
        hint="It is made darker or lighter wherever text would be hard to read."
        placeholder={DEFAULT}
        defaultValue={saved}
        check={parseColour}
        autoCapitalize="none"
        autoComplete="off"
        spellCheck={false}
        action={
          <input
            type="color"
            aria-label="Pick any colour"
            value={chosen || DEFAULT}
            onChange={fillIn}
            className="size-11 cursor-pointer p-1.5 noscript:hidden"
          />
        }
      />
      <div role="radiogroup" aria-label="Suggested colours" className="mt-2 flex flex-wrap noscript:hidden">
        {Object.entries(SWATCHES).map(([name, colour]) => (
          <label
            key={name}
            title={name}
            className="relative rounded-full border-2 border-surface p-1 has-checked:border-ink"
          >
            <input
              type="radio"
              name="swatch"
              aria-label={name}
              value={colour}
              checked={colour === chosen}
              onChange={fillIn}
              className="absolute -inset-0.5 size-11 cursor-pointer appearance-none rounded-full"
            />
            {/* The content security policy allows no style attribute. */}
            <svg viewBox="0 0 32 32" aria-hidden className="size-8">
              <circle cx="16" cy="16" r="15.5" fill={colour || DEFAULT} className="stroke-edge" />
            </svg>
          </label>
        ))}
      </div>
    </div>
  );
}

function fillIn({ target }: ChangeEvent<HTMLInputElement>): void {
  const field = target.form?.elements.namedItem("colour");
  if (!(field instanceof HTMLInputElement)) return;
  field.value = target.value;
  // Clears the field's complaint about what was typed before.
  field.dispatchEvent(new Event("input", { bubbles: true }));
}
