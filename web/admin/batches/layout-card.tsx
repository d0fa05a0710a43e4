import { Check, Copy, Download } from "lucide-react";
import { type ReactElement, useState } from "react";
import { type Bundle, type LayoutName, layoutNames, layouts, layoutText } from "#values/batch-layouts";
import { Button, buttonClasses } from "../../ui/button";
import { Card } from "../../ui/card";
import { Textarea } from "../../ui/field";
import { useHydrated } from "../../ui/use-hydrated";

const HINTS: Record<LayoutName, string> = {
  plain: "Excel: phone and GB",
  portal: "Excel: 1024 MB to the GB",
  chat: "Lines like 0240000001 5",
};

type Props = { reference: string; bundles: Bundle[]; isOpen: boolean };

export function LayoutCard({ reference, bundles, isOpen }: Props): ReactElement {
  return (
    <Card title={isOpen ? "Send to your supplier" : "What was delivered"}>
      <ul className="mb-4 flex flex-col gap-3">
        {layoutNames.map((name) => (
          <li key={name} className="flex flex-wrap items-center gap-2">
            <div className="grow basis-44">
              <p className="font-medium">{layouts[name].label}</p>
              <p className="text-sm text-muted">{HINTS[name]}</p>
            </div>
            <div className="flex gap-2">
              <a
                href={`/admin/batches/${reference}/export?layout=${name}&format=xlsx`}
                aria-label={`Download ${layouts[name].label}`}
                className={buttonClasses({ variant: "secondary", size: "small" })}
              >
                <Download size={16} />
                Download
              </a>
              <CopyLayout name={name} bundles={bundles} />
            </div>
          </li>
        ))}
      </ul>
      <Textarea name="lines" label="Numbers and GB" rows={5} readOnly value={layoutText("chat", bundles)} />
    </Card>
  );
}

function CopyLayout({ name, bundles }: { name: LayoutName; bundles: Bundle[] }): ReactElement {
  const [word, setWord] = useState<"Copy" | "Copied" | "Not copied">("Copy");
  const usable = useHydrated() && navigator.clipboard !== undefined;
  return (
    <Button
      variant="secondary"
      size="small"
      disabled={!usable}
      aria-label={`${word} ${layouts[name].label}`}
      onBlur={() => setWord("Copy")}
      onClick={() =>
        navigator.clipboard.writeText(layoutText(name, bundles)).then(
          () => setWord("Copied"),
          () => setWord("Not copied"),
        )
      }
    >
      {word === "Copied" ? <Check size={16} className="text-success" /> : <Copy size={16} />}
      {word}
    </Button>
  );
}
