import { interpolateMagma, interpolateRdBu, interpolateViridis } from 'd3-scale-chromatic';

/** CSS colours, as #rrggbb or rgb(r, g, b), for levels from 0 to 1. */
export const PALETTES = {
  viridis: interpolateViridis,
  magma: interpolateMagma,
  grey: (level) =>
    `rgb(${Array(3)
      .fill(Math.round(255 * level))
      .join(', ')})`,
  diverging: (level) => interpolateRdBu(1 - level),
} satisfies Record<string, (level: number) => string>;

export type PaletteName = keyof typeof PALETTES;

export function channelsOf(colour: string): number[] {
  const isHex = colour.startsWith('#');
  return (colour.match(isHex ? /\w\w/g : /\d+/g) ?? []).map((digits) => parseInt(digits, isHex ? 16 : 10));
}
