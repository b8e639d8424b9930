import numpy as np


def bootstrap(rounds):
    rng = np.random.default_rng(20)
    x = rng.lognormal(0, 0.5, 1000)
    y = x + rng.standard_normal(1000)
    estimates = np.zeros((rounds, 2))
    for i in range(rounds):
        picks = rng.integers(0, 1000, 1000)
        estimates[i, 0] = np.median(x[picks])
        estimates[i, 1] = np.corrcoef(x[picks], y[picks])[0, 1]
    return np.percentile(estimates, [2.5, 97.5], axis=0)


def sales_by_shop(n):
    rng = np.random.default_rng(21)
    shops = rng.integers(0, 500, n) * 7
    amounts = rng.gamma(2, 30, n)
    amounts[rng.random(n) < 0.02] = np.nan
    amounts = np.where(np.isnan(amounts), np.nanmedian(amounts), amounts)
    names, group, counts = np.unique(shops, return_inverse=True, return_counts=True)
    means = np.bincount(group, weights=amounts) / counts
    unusual = np.abs(amounts - means[group]) > 3 * amounts.std()
    return names[np.argsort(-means)[:10]], np.histogram(amounts[~unusual], bins=50)[0]


def rolling_risk(days):
    rng = np.random.default_rng(22)
    prices = 50 * np.cumprod(1 + rng.normal(0, 0.01, (days, 40)), axis=0)
    returns = np.diff(np.log(prices), axis=0)
    volatility = np.lib.stride_tricks.sliding_window_view(returns, 20, axis=0).std(axis=-1)
    drawdown = 1 - prices / np.maximum.accumulate(prices, axis=0)
    weights = np.linalg.solve(np.cov(returns.T), np.ones(40))
    return volatility, drawdown.max(axis=0), np.quantile(returns @ (weights / weights.sum()), 0.05)
