package chunklab.conform;

import chunklab.grid.ChunkPos;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * Takes requests out of a failure for as long as it still fails, first many at a time and at last singly. Its effort is
 * counted and not timed, so that a seed gives the same story on any machine.
 */
final class DialogueShrinker {
    /** What each costs, in ordinary requests. */
    private static final int BYTES_PER_REQUEST = 16 << 10;

    private static final int NEW_FOLDER = 5;
    private static final int NEW_PROCESS = 200;
    private static final int HANG = 4000;

    private final Examiner examiner;
    private final boolean mayLoseTheDriver;
    private long effort;
    private List<DriverRequest> best;

    private DialogueShrinker(Examiner examiner, Examination failed, long effort) {
        this.examiner = examiner;
        this.mayLoseTheDriver = failed.lostTheDriver();
        this.effort = effort;
        this.best = failed.requests.subList(0, failed.reached);
    }

    static List<DriverRequest> shrink(Examiner examiner, Examination failed, long effort) throws IOException {
        DialogueShrinker shrinker = new DialogueShrinker(examiner, failed, effort);
        ChunkPos victim = failed.remark == null ? null : failed.remark.chunk();
        if (victim != null) {
            shrinker.tryOnly(request -> request.chunk() == null || victim.equals(request.chunk()));
        }
        shrinker.tryOnly(request -> !(request instanceof DriverRequest.Read));
        for (int size = Integer.MAX_VALUE; shrinker.best.size() < size; ) {
            size = shrinker.best.size();
            shrinker.removeRuns();
        }
        shrinker.tryAnEmptyFolder();
        return shrinker.best;
    }

    private void removeRuns() throws IOException {
        for (int run = Math.max(1, Integer.highestOneBit(best.size() / 2)); run > 0; run /= 2) {
            for (int from = 1; from < best.size() && effort > 0; ) {
                List<DriverRequest> rest = new ArrayList<>(best);
                rest.subList(from, Math.min(from + run, rest.size())).clear();
                from += stillFails(rest) ? 0 : run;
            }
        }
    }

    private void tryOnly(Predicate<DriverRequest> kept) throws IOException {
        List<DriverRequest> rest = best.stream().filter(kept).toList();
        if (rest.size() < best.size()) {
            stillFails(rest);
        }
    }

    private void tryAnEmptyFolder() throws IOException {
        DriverRequest.Open first = (DriverRequest.Open) best.get(0);
        if (first.files() != null && !first.files().files().isEmpty()) {
            List<DriverRequest> rest = new ArrayList<>(best);
            rest.set(0, new DriverRequest.Open(first.folder(), new GameFolder()));
            stillFails(rest);
        }
    }

    private boolean stillFails(List<DriverRequest> candidate) throws IOException {
        if (effort <= 0) {
            return false;
        }
        Examiner.Sitting sitting = examiner.examine(candidate, false);
        Examination result = sitting.examination();
        boolean hung = result.remark != null && result.remark.symptom() == Symptom.HANG;
        effort -= NEW_FOLDER + result.reached + sitting.bytes() / BYTES_PER_REQUEST;
        effort -= hung ? HANG : result.lostTheDriver() ? NEW_PROCESS : 0;
        boolean fails = result.failed() && result.lostTheDriver() == mayLoseTheDriver;
        best = fails ? candidate.subList(0, Math.max(1, result.reached)) : best;
        return fails;
    }
}
