import { useSearchParams } from "@remix-run/react";
import { Download } from "lucide-react";
import type { ReactElement } from "react";
import { type ExportFormat, exportFormats } from "#values/export-formats";
import { buttonClasses } from "./button";

type Props = {
  path: string;
  /** The filters, when they are not those in the address. */
  query?: Record<string, string>;
};

const LABELS: Record<ExportFormat, string> = { csv: "CSV", xlsx: "Excel" };

/**
 * Downloads from `path` with the open list's search and filters. The links have no `download`
 * attribute, which would save a refusal or the sign-in page as if it were the file.
 */
export function ExportLinks({ path, query }: Props): ReactElement {
  const [params] = useSearchParams();
  const filters = (query ? Object.entries(query) : [...params]).filter(
    ([name, value]) => value && !["cursor", "size", "format"].includes(name),
  );
  return (
    <>
      {exportFormats.map((format) => (
        <a
          key={format}
          href={`${path}?${new URLSearchParams([...filters, ["format", format]])}`}
          aria-label={`Download ${LABELS[format]}`}
          className={buttonClasses({ variant: "secondary", size: "small" })}
        >
          <Download size={16} />
          {LABELS[format]}
        </a>
      ))}
    </>
  );
}

/** The downloads beneath a list. */
export function ListExport({ path }: Pick<Props, "path">): ReactElement {
  return (
    <div className="mt-4 flex flex-wrap items-center justify-end gap-2">
      <span className="text-sm text-muted max-sm:grow">All pages</span>
      <ExportLinks path={path} />
    </div>
  );
}
