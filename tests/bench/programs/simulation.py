import numpy as np


def heat_stencil(n):
    rng = np.random.default_rng(16)
    u = rng.random((n, n))
    for _ in range(150):
        around = u[:-2, 1:-1] + u[2:, 1:-1] + u[1:-1, :-2] + u[1:-1, 2:]
        change = 0.2 * (around - 4 * u[1:-1, 1:-1])
        u[1:-1, 1:-1] = u[1:-1, 1:-1] + change
    return u


def n_body(n):
    rng = np.random.default_rng(17)
    position = rng.standard_normal((n, 3))
    velocity = np.zeros((n, 3))
    mass = rng.uniform(0.5, 1.5, n) / n
    for _ in range(25):
        offset = position[None, :, :] - position[:, None, :]
        pull = mass * ((offset**2).sum(axis=2) + 0.01) ** -1.5
        velocity += 0.01 * (offset * pull[:, :, None]).sum(axis=1)
        position += 0.01 * velocity
    return position, velocity


def game_of_life(n):
    rng = np.random.default_rng(18)
    board = (rng.random((n, n)) < 0.3).astype(np.uint8)
    for _ in range(100):
        neighbours = np.zeros_like(board)
        for shift in [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]:
            neighbours = neighbours + np.roll(board, shift, axis=(0, 1))
        board = ((neighbours == 3) | ((board == 1) & (neighbours == 2))).astype(np.uint8)
    return board


def monte_carlo_option(n):
    rng = np.random.default_rng(19)
    returns = 0.0003 + 0.02 * rng.standard_normal((n, 100))
    prices = 100 * np.exp(np.cumsum(returns, axis=1))
    knocked_out = (prices < 80).any(axis=1)
    payoff = np.where(knocked_out, 0, np.maximum(prices.mean(axis=1) - 100, 0))
    return payoff.mean(), payoff.std(), np.percentile(prices[:, -1], [5, 50, 95])


def orbit(steps):
    def slope(state):
        return np.concatenate([state[2:], -state[:2] / np.linalg.norm(state[:2]) ** 3])

    state = np.array([1, 0, 0, 1.1])
    path = []
    for _ in range(steps):
        k1 = slope(state)
        k2 = slope(state + 0.005 * k1)
        k3 = slope(state + 0.005 * k2)
        k4 = slope(state + 0.01 * k3)
        state = state + 0.01 / 6 * (k1 + 2 * k2 + 2 * k3 + k4)
        path.append(state)
    return np.stack(path)
