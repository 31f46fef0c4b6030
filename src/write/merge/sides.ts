/** One thing as the common ancestor has it, and as each of the two branches does. */
export type Sides<Value> = Record<"base" | "ours" | "theirs", Value>;

/** The result of merging something that only a person can merge. */
export const CONFLICT = Symbol("conflict");
export type Conflict = typeof CONFLICT;

export function mapSides<From, To>({ base, ours, theirs }: Sides<From>, change: (side: From) => To): Sides<To> {
  return { base: change(base), ours: change(ours), theirs: change(theirs) };
}

/** The value of the side that changed it. A conflict if they changed it in two ways. */
export function changedSide<Value>({ base, ours, theirs }: Sides<Value>): Value | Conflict {
  if (ours === theirs || theirs === base) return ours;
  return ours === base ? theirs : CONFLICT;
}

/** For layout, where either side's choice will do. */
export function eitherSide<Value>(sides: Sides<Value>): Value {
  const value = changedSide(sides);
  return value === CONFLICT ? sides.ours : value;
}
