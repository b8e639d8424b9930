export * from './signal';
export * from './window-functions';
