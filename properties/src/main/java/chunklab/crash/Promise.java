package chunklab.crash;

import chunklab.sim.Fingerprint;
import java.util.ArrayList;
import java.util.List;

/** What the store owes for one chunk: its last acknowledged value, or any that was submitted after it. */
record Promise(Value acknowledged, List<Value> later) implements Owed<Value> {
    static Promise of(Value acknowledged) {
        return new Promise(acknowledged, List.of());
    }

    Value latest() {
        return later.isEmpty() ? acknowledged : later.get(later.size() - 1);
    }

    Promise submit(Value value) {
        List<Value> more = new ArrayList<>(later);
        more.add(value);
        return new Promise(acknowledged, more);
    }

    /** Stores that were merged share a future, and hear of it in any order. */
    Promise acknowledge(Value value) {
        int index = later.indexOf(value);
        return index < 0 ? this : new Promise(value, later.subList(index + 1, later.size()));
    }

    @Override
    public boolean wasAbsent() {
        return acknowledged.size() == Value.Size.ABSENT;
    }

    @Override
    public boolean wasDeleted() {
        return later.stream().anyMatch(value -> value.size() == Value.Size.ABSENT);
    }

    @Override
    public boolean isOld(Value value) {
        return value.equals(acknowledged);
    }

    @Override
    public boolean isNew(Value value) {
        return later.contains(value);
    }

    @Override
    public boolean isAnotherChunk(Value value) {
        return value.chunk() != acknowledged.chunk();
    }

    long fingerprint() {
        long sum = acknowledged.fingerprint();
        for (Value value : later) {
            sum = Fingerprint.mix(sum, value.fingerprint());
        }
        return sum;
    }

    /** Such as "in-file to sidecar", for the report's matrix. */
    String transition() {
        if (later.size() != 1) {
            return later.isEmpty() ? "no write under way" : "several writes under way";
        }
        return latest().size() == Value.Size.ABSENT ? "delete" : place(acknowledged) + " to " + place(latest());
    }

    private static String place(Value value) {
        return switch (value.size()) {
            case ABSENT -> "absent";
            case SMALL, LARGER -> "in-file";
            case SIDECAR -> "sidecar";
        };
    }
}
