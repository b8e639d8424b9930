import * as nd from '../../../dist/index.mjs';

export function bootstrap(rounds) {
  const rng = nd.random.defaultRng(20);
  const x = rng.lognormal(0, 0.5, 1000);
  const y = x.add(rng.standardNormal(1000));
  const estimates = nd.zeros([rounds, 2]);
  for (let i = 0; i < rounds; i++) {
    const picks = rng.integers(0, 1000, 1000);
    estimates.set(i, 0, nd.median(x.get(picks)));
    estimates.set(i, 1, nd.corrcoef(x.get(picks), y.get(picks)).get(0, 1));
  }
  return nd.percentile(estimates, [2.5, 97.5], { axis: 0 });
}

export function salesByShop(n) {
  const rng = nd.random.defaultRng(21);
  const shops = rng.integers(0, 500, n).multiply(7);
  let amounts = rng.gamma(2, 30, n);
  amounts.set(rng.random(n).less(0.02), NaN);
  amounts = nd.where(nd.isnan(amounts), nd.nanmedian(amounts), amounts);
  const [names, group, counts] = nd.unique(shops, { returnInverse: true, returnCounts: true });
  const means = nd.bincount(group, { weights: amounts }).divide(counts);
  const unusual = nd.abs(amounts.subtract(means.get(group))).greater(nd.multiply(3, amounts.std()));
  return [names.get(nd.argsort(means.negative()).get(':10')), nd.histogram(amounts.get(unusual.invert()), 50)[0]];
}

export function rollingRisk(days) {
  const rng = nd.random.defaultRng(22);
  const prices = nd.multiply(50, nd.cumprod(nd.add(1, rng.normal(0, 0.01, [days, 40])), { axis: 0 }));
  const returns = nd.diff(nd.log(prices), { axis: 0 });
  const volatility = nd.slidingWindowView(returns, 20, { axis: 0 }).std({ axis: -1 });
  const drawdown = nd.subtract(1, prices.divide(nd.maximum.accumulate(prices, { axis: 0 })));
  const weights = nd.linalg.solve(nd.cov(returns.T), nd.ones(40));
  return [volatility, drawdown.max({ axis: 0 }), nd.quantile(returns.matmul(weights.divide(weights.sum())), 0.05)];
}
