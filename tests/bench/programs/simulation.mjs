import * as nd from '../../../dist/index.mjs';

export function heatStencil(n) {
  const rng = nd.random.defaultRng(16);
  const u = rng.random([n, n]);
  for (let step = 0; step < 150; step++) {
    const around = u.get(':-2', '1:-1').add(u.get('2:', '1:-1')).add(u.get('1:-1', ':-2')).add(u.get('1:-1', '2:'));
    const change = nd.multiply(0.2, around.subtract(nd.multiply(4, u.get('1:-1', '1:-1'))));
    u.set('1:-1', '1:-1', u.get('1:-1', '1:-1').add(change));
  }
  return u;
}

export function nBody(n) {
  const rng = nd.random.defaultRng(17);
  const position = rng.standardNormal([n, 3]);
  const velocity = nd.zeros([n, 3]);
  const mass = rng.uniform(0.5, 1.5, n).divide(n);
  for (let step = 0; step < 25; step++) {
    const offset = position.get(null, ':', ':').subtract(position.get(':', null, ':'));
    const pull = mass.multiply(offset.power(2).sum({ axis: 2 }).add(0.01).power(-1.5));
    velocity.add(nd.multiply(0.01, offset.multiply(pull.get(':', ':', null)).sum({ axis: 1 })), { out: velocity });
    position.add(nd.multiply(0.01, velocity), { out: position });
  }
  return [position, velocity];
}

export function gameOfLife(n) {
  const rng = nd.random.defaultRng(18);
  let board = rng.random([n, n]).less(0.3).astype('uint8');
  for (let step = 0; step < 100; step++) {
    let neighbours = nd.zerosLike(board);
    // prettier-ignore
    for (const shift of [[-1, -1], [-1, 0], [-1, 1], [0, -1], [0, 1], [1, -1], [1, 0], [1, 1]]) {
      neighbours = neighbours.add(nd.roll(board, shift, { axis: [0, 1] }));
    }
    board = nd.bitwiseOr(neighbours.equal(3), board.equal(1).bitwiseAnd(neighbours.equal(2))).astype('uint8');
  }
  return board;
}

export function monteCarloOption(n) {
  const rng = nd.random.defaultRng(19);
  const returns = nd.add(0.0003, nd.multiply(0.02, rng.standardNormal([n, 100])));
  const prices = nd.multiply(100, nd.exp(nd.cumsum(returns, { axis: 1 })));
  const knockedOut = prices.less(80).any({ axis: 1 });
  const payoff = nd.where(knockedOut, 0, nd.maximum(prices.mean({ axis: 1 }).subtract(100), 0));
  return [payoff.mean(), payoff.std(), nd.percentile(prices.get(':', -1), [5, 50, 95])];
}

export function orbit(steps) {
  const slope = (state) =>
    nd.concatenate([state.get('2:'), nd.negative(state.get(':2')).divide(nd.linalg.norm(state.get(':2')).power(3))]);

  let state = nd.array([1, 0, 0, 1.1]);
  const path = [];
  for (let step = 0; step < steps; step++) {
    const k1 = slope(state);
    const k2 = slope(state.add(nd.multiply(0.005, k1)));
    const k3 = slope(state.add(nd.multiply(0.005, k2)));
    const k4 = slope(state.add(nd.multiply(0.01, k3)));
    state = state.add(nd.multiply(0.01 / 6, k1.add(nd.multiply(2, k2)).add(nd.multiply(2, k3)).add(k4)));
    path.push(state);
  }
  return nd.stack(path);
}
