/** A unit of information. `'dit'` and `'hartley'` are other names for `'ban'`. */
export type Unit = 'nat' | 'bit' | 'ban' | 'dit' | 'hartley';

const nats: Record<Unit, number> = {
  nat: 1,
  bit: Math.LN2,
  ban: Math.LN10,
  dit: Math.LN10,
  hartley: Math.LN10,
};

export const units = Object.keys(nats);

/** The engine works in nats. Divide by this. */
export const natsPer = (unit: Unit = 'nat'): number => nats[unit];
