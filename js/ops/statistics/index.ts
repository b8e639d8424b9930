export * from './histograms';
export * from './statistics';
