import { useState } from "react";
import { useRootData } from "../../layout/root-data";

/** Rises with each action that ends in a message. As a `key`, it gives the next task a clean form. */
export function useFinishedActions(): number {
  const { flash } = useRootData();
  const [seen, setSeen] = useState(flash);
  const [count, setCount] = useState(0);
  if (flash !== seen) {
    setSeen(flash);
    if (flash) setCount(count + 1);
  }
  return count;
}
