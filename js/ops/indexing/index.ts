export * from './positions';
export * from './take';
