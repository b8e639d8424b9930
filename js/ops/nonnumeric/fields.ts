// The methods for records. `tolist` and printing need them too, which is why they are made in js/core.
export { field, fieldNames } from '../../core/fields';
