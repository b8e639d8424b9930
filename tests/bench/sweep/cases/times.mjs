import { each, pair } from '../notation.mjs';

export const inputs = {
  dates: "rng.integers(0, 2000000000, n).astype('M8[s]')",
  otherDates: "rng.integers(0, 2000000000, n).astype('M8[s]')",
  days: "rng.integers(0, 20000, n).astype('M8[D]')",
  waits: "rng.integers(-100000, 100000, n).astype('m8[s]')",
  hour: "nd.timedelta64(3600, 's')",
  newYear: "nd.datetime64('2000-01-01T00:00:00')",
};

export const cases = [
  ...each('subtract maximum minimum less equal', 'dates, otherDates'),
  'nd.add(dates, waits)',
  'nd.add(days, waits)',
  ...each('divide floorDivide remainder', 'waits, hour'),
  ...each('multiply divide', 'waits, 3'),
  'nd.multiply(waits, 1.5)',
  ...each('abs sum cumsum mean median', 'waits'),
  ...each('isnat diff ptp max', 'dates'),
  'nd.clip(dates, newYear, otherDates)',
  pair("nd.greater(dates, '2000-01-01')", "dates > np.datetime64('2000-01-01')"),
  'nd.arange(newYear, n)',
  "dates.astype('M8[D]')",
  "days.astype('M8[M]')",
];

export const withoutCase = { 'it is `array` with a dtype, whose casts are timed': 'datetime64 timedelta64' };
