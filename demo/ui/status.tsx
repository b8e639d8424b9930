import type { Progress } from 'ndwasm';
import { formatBytes } from '../../js/inspect/text';
import type { Request } from '../protocol';
import type { Failure } from './use-view';

const RAW_DTYPES = ['float8_e4m3fn', 'float8_e5m2', 'bfloat16', 'complex32'];

export function Loading({ progress: { loaded, total }, onCancel }: { progress: Progress; onCancel: () => void }) {
  return (
    <div class="loading card" role="status">
      {total ? <progress key="known" max={total} value={loaded} /> : <progress key="unknown" />}
      <span>
        Loading {loaded > 0 && formatBytes(loaded)} {total ? `of ${formatBytes(total)}` : ''}
      </span>
      <button onClick={onCancel}>Cancel</button>
    </div>
  );
}

// The browsers' messages for a request that failed on the network or was blocked by CORS.
const UNANSWERED = /Failed to fetch|NetworkError|Load failed/;
const UNANSWERED_HINT = 'The server cannot be reached, or does not let other sites read the file (CORS).';

export function Problem({ failure, onRetry }: { failure: Failure; onRetry: (request: Request) => void }) {
  const { message, request } = failure;
  const needsDType = request && message.includes('voidAs');
  return (
    <div class="problem" role="alert">
      <p>{needsDType ? 'The file holds raw bytes and does not say what they are. Read them as:' : message}</p>
      {UNANSWERED.test(message) && <p>{UNANSWERED_HINT}</p>}
      {needsDType &&
        RAW_DTYPES.map((voidAs) => <button onClick={() => onRetry({ ...request, voidAs })}>{voidAs}</button>)}
    </div>
  );
}
