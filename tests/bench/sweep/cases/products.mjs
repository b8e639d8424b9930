import { each, pair, product } from '../notation.mjs';

export const cases = [
  product('nd.matmul(a, b)', 'a @ b'),
  product('a32.matmul(b32)', 'a32 @ b32'),
  product('a.matmul(a.T)', 'a @ a.T'),
  product('za.matmul(za)', 'za @ za'),
  product('tall.T.matmul(tall)', 'tall.T @ tall'),
  ...each('dot inner', 'a, b').map((js) => product(js)),
  product('nd.tensordot(a, b, 1)'),
  product("nd.einsum('ij,jk->ik', a, b, { optimize: true })"),
  product('nd.linalg.multiDot([a, b, a])'),
  product('nd.linalg.matrixPower(a, 3)'),
  pair('tall.matmul(perFeature)', 'tall @ perFeature'),
  pair('tall.T.matmul(perRow)', 'tall.T @ perRow'),
  pair('batch.matmul(batch)', 'batch @ batch'),
  ...each('dot vdot vecdot', 'x, y'),
  'nd.matvec(m, v)',
  'nd.vecmat(v, m)',
  "nd.einsum('ij,ij->i', m, m32)",
  ...each('outer kron', 'v, v'),
  'nd.cross(triples, [1, 2, 3])',
];
