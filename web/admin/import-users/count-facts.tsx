import type { ReactElement } from "react";
import { Fact } from "../../ui/facts";

/** A fact for each count that is not zero. */
export function CountFacts({ counts }: { counts: [label: string, count: number][] }): ReactElement {
  return (
    <>
      {counts
        .filter(([, count]) => count > 0)
        .map(([label, count]) => (
          <Fact key={label} label={label}>
            {count.toLocaleString("en")}
          </Fact>
        ))}
    </>
  );
}
