// The Worker class that Emscripten's glue is given. It starts from text, so there is no file to host or to bundle.
import { workerScript } from 'ndwasm:compiled';
import { builtin, nodeProcess } from './host';

/** Whether workers can share memory here. It turns false if one fails to start, as under a CSP that forbids them. */
export let workersAllowed =
  nodeProcess !== undefined || (globalThis.crossOriginIsolated && typeof SharedArrayBuffer !== 'undefined');

function forbidWorkers(): void {
  workersAllowed = false;
}

let scriptUrl: string | undefined;

interface HostWorker {
  postMessage(message: unknown): void;
  terminate(): unknown;
}

function spawn(receive: (data: unknown) => void): HostWorker {
  const threads = builtin('worker_threads');
  if (threads) {
    // The glue passes each message on to `onmessage`. Where the host calls that too, as Bun does, it would come twice.
    const script = `delete globalThis.onmessage; ${workerScript}`;
    const worker = new threads.Worker(script, { eval: true, execArgv: [], workerData: 'em-pthread' });
    worker.on('message', receive).on('error', forbidWorkers).unref();
    return worker;
  }
  scriptUrl ??= URL.createObjectURL(new Blob([workerScript], { type: 'text/javascript' }));
  const worker = new Worker(scriptUrl, { name: 'em-pthread' });
  worker.onmessage = ({ data }) => receive(data);
  worker.onerror = (event) => {
    event.preventDefault();
    forbidWorkers();
  };
  return worker;
}

/** It never throws, since the glue makes and posts to one in the middle of a C++ call. */
export class PoolWorker {
  /** Called for each new worker. */
  static onStart?: () => void;

  onmessage?: (event: { data: unknown }) => void;
  private worker?: HostWorker;

  constructor() {
    try {
      this.worker = spawn((data) => this.onmessage?.({ data }));
      PoolWorker.onStart?.();
    } catch {
      forbidWorkers();
    }
  }

  postMessage(message: unknown): void {
    try {
      this.worker?.postMessage(message);
    } catch {
      forbidWorkers();
    }
  }

  terminate(): void {
    this.worker?.terminate();
  }

  // The glue calls these two in Node, and `spawn` has done their work.
  on(): void {}
  unref(): void {}
}
