/** Large uploads at once. Each holds buffers in the engine, and more would be no quicker. */
let free = 3;
const waiting: (() => void)[] = [];

/** Waits for a turn to upload, and resolves to the function that ends it. */
export async function takeTurn(): Promise<() => void> {
  if (free > 0) free--;
  else await new Promise<void>((resolve) => waiting.push(resolve));
  return () => {
    const next = waiting.shift();
    if (next) next();
    else free++;
  };
}
