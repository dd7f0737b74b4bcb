package chunklab.tune.server;

/** How a server ties its default pool to its heap: so many GiB for each worker, beyond a base. */
public record HeapRule(double base, double perWorker) {
    public double wholeGiBFor(int workers) {
        // So that a sum which is whole, but for rounding, stays whole.
        return Math.ceil(base + perWorker * workers - 1e-9);
    }

    double workersWith(double heapGiB) {
        return (heapGiB - base) / perWorker;
    }
}
