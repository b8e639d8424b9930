export * from './sets';
export * from './sorting';
