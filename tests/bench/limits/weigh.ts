// Run as `node weigh.js DOOR FILE…`. Prints the most megabytes that any garbage collection left in use
// while each file was read, beyond what the loaded code takes.
import { readFileSync } from "node:fs";
import { GCProfiler, getHeapStatistics } from "node:v8";
import { doors } from "./doors";

const [door, ...files] = process.argv.slice(2);
collect();
const { used_heap_size, external_memory } = getHeapStatistics();
for (const file of files) console.log((await weigh(file)).toFixed(1));

async function weigh(file: string): Promise<number> {
  collect();
  const profiler = new GCProfiler();
  profiler.start();
  const answer = await doors[door](readFileSync(file));
  gc();
  // Buffers lie outside the heap. They are counted before each collection, so that none slips between two.
  const alive = profiler
    .stop()
    .statistics.map(
      ({ beforeGC, afterGC }) => afterGC.heapStatistics.usedHeapSize + beforeGC.heapStatistics.externalMemory,
    );
  return answer && (Math.max(...alive) - used_heap_size - external_memory) / 2 ** 20;
}

/** The first collection only marks a buffer as dead. */
function collect(): void {
  gc();
  gc();
}
