// What a cell of a table can be read as. As Trait in cpp/io/text/spellings.h, which explains each.

export const BOOL = 1 << 0;
export const POINT_NUMBER = 1 << 1;
export const COMMA_NUMBER = 1 << 2;
export const DAY_FIRST = 1 << 3;
export const MONTH_FIRST = 1 << 4;
export const YEAR_FIRST = 1 << 5;
export const WHOLE = 1 << 6;
export const DOUBTFUL = 1 << 7;
export const MISSING = 1 << 8;
export const AMBIGUOUS = 1 << 9;
export const LEADING_ZERO = 1 << 10;
export const BEYOND_FLOAT64 = 1 << 11;
export const BEYOND_INT64 = 1 << 12;
export const SHORT_YEAR_FIRST = 1 << 13;

export const NUMBER = POINT_NUMBER | COMMA_NUMBER;
export const YEAR_LAST = DAY_FIRST | MONTH_FIRST;
export const DATE = YEAR_LAST | YEAR_FIRST;

/** In any case of letters. Those with # are a spreadsheet's errors. */
export const USUAL_MISSING =
  ' NA N/A n.a. <NA> NaT null None \\N - -- \u2013 \u2014 ? . #N/A #DIV/0! #VALUE! #REF! #NUM! #NAME? #NULL! NaN'.split(
    ' ',
  );

/** BOOL, NUMBER, DATE or MISSING, or 0 for other text. */
export function kindOf(traits: number): number {
  return [MISSING, BOOL, NUMBER, DATE].find((kind) => traits & kind) ?? 0;
}
