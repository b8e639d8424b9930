import { comparing, each } from '../notation.mjs';

export const cases = [
  ...each('inv pinv det slogdet cond matrixRank svdvals qr', 'square', 'nd.linalg'),
  ...each('cholesky eigvalsh', 'definite', 'nd.linalg'),
  ...each('inv det', 'batch', 'nd.linalg'),
  ...each('norm vectorNorm', 'x', 'nd.linalg'),
  ...each('matrixNorm trace diagonal matrixTranspose', 'm', 'nd.linalg'),
  ...each('solve tensorsolve', 'square, rhs', 'nd.linalg'),
  'nd.linalg.tensorinv(square, 1)',
  'nd.linalg.norm(m, { axis: 1 })',
  'nd.linalg.lstsq(tall, perRow)',
  'nd.linalg.qr(tall)',
  'nd.linalg.outer(v, v)',
  'nd.linalg.cross(triples, [1, 2, 3])',
  comparing('[nd.abs(r.U), r.S, nd.abs(r.Vh)]', 'nd.linalg.svd(square)'),
  comparing('[r.eigenvalues, nd.abs(r.eigenvectors)]', 'nd.linalg.eigh(definite)'),
  comparing('[nd.sort(nd.abs(r.eigenvalues)), nd.abs(r.eigenvectors).sum(1)]', 'nd.linalg.eig(square)'),
  comparing('nd.sort(nd.abs(r))', 'nd.linalg.eigvals(square)'),
];
