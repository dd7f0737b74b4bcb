package chunklab.check;

import static chunklab.check.Guarantee.NEARER_CHUNKS_GO_FIRST;
import static chunklab.check.Guarantee.NOTHING_THROWS_OR_BLOCKS;
import static chunklab.check.Guarantee.REQUESTS_ARE_ANSWERED;
import static chunklab.check.Guarantee.THE_WORLD_IS_THE_SAME;

import chunklab.check.Workload.Request;
import chunklab.generation.Scheduler;
import chunklab.pyramid.Pyramids;
import chunklab.sim.Standstill;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One of {@code checkAll}'s checks on one input. Its text form replays it: the check, the seed, the workers, the delays, and
 * then each request, as in {@code STEPS/1/2/0,7/3,0,0,500,0}.
 */
record Trial(Check check, long seed, Workload workload) {
    enum Check {
        /** What the steps of a run did. */
        STEPS,
        /** The order of queued walks. Each request is one walk, whose level is first {@code x} and then {@code z}. */
        ORDER,
        /** The world that comes out. */
        WORLD;

        Set<Guarantee> judges() {
            return switch (this) {
                case STEPS -> EnumSet.range(NOTHING_THROWS_OR_BLOCKS, REQUESTS_ARE_ANSWERED);
                case ORDER -> EnumSet.of(NEARER_CHUNKS_GO_FIRST);
                case WORLD -> EnumSet.of(THE_WORLD_IS_THE_SAME);
            };
        }
    }

    /** A guarantee is left out if another's breach ended the run first. */
    record Judged(Set<Guarantee> guarantees, List<Breach> breaches) {}

    Judged run(Scheduler.Factory scheduler, Pyramids pyramids) {
        try {
            return new Judged(check.judges(), Standstill.watch(() -> breaches(scheduler, pyramids)));
        } catch (AssertionError | RuntimeException | StackOverflowError thrown) {
            Breach breach = Breach.of(thrown);
            return new Judged(Set.of(breach.guarantee), List.of(breach));
        }
    }

    /** One run can show several. The other checks throw the one that they find. */
    private List<Breach> breaches(Scheduler.Factory scheduler, Pyramids pyramids) {
        List<Breach> breaches = new ArrayList<>();
        switch (check) {
            case STEPS -> {
                PipelineRun run = new PipelineRun(scheduler, pyramids, workload);
                for (Consumer<PipelineRun> invariant : PipelineInvariants.OF_A_RUN) {
                    try {
                        invariant.accept(run);
                    } catch (Breach breach) {
                        breaches.add(breach);
                    }
                }
            }
            case ORDER ->
                PipelineInvariants.nearerChunksRunFirstAfterAResort(
                        scheduler,
                        pyramids,
                        workload.requests().stream().map(Request::x).toList(),
                        workload.requests().stream().map(Request::z).toList());
            case WORLD -> PipelineInvariants.theSampleWorldIsTheSameAsWithOneLane(scheduler, pyramids, workload, seed);
        }
        return breaches;
    }

    @Override
    public String toString() {
        return Stream.concat(
                        Stream.of(List.of(check), List.of(seed), List.of(workload.workers()), workload.delays()),
                        workload.requests().stream().map(Request::numbers))
                .map(part -> part.stream().map(String::valueOf).collect(Collectors.joining(",")))
                .collect(Collectors.joining("/"));
    }

    static Trial parse(String text) {
        String number = "\\d{1,6}";
        String request = "-?\\d{1,7},-?\\d{1,7}(," + number + "){3}";
        if (!text.matches("(STEPS|ORDER|WORLD)/-?\\d+/[1-9]\\d?/(" + number + ",?){0,99}+(/" + request + "){0,99}")) {
            throw new IllegalArgumentException("\"" + text + "\" is not a trial as checkAll prints them");
        }
        List<String> parts = List.of(text.split("/", -1));
        return new Trial(
                Check.valueOf(parts.get(0)),
                Long.parseLong(parts.get(1)),
                new Workload(
                        Integer.parseInt(parts.get(2)),
                        numbersIn(parts.get(3)),
                        parts.stream()
                                .skip(4)
                                .map(Trial::numbersIn)
                                .map(Request::of)
                                .toList()));
    }

    private static List<Integer> numbersIn(String text) {
        return Arrays.stream(text.split(",", -1))
                .filter(number -> !number.isEmpty())
                .map(Integer::valueOf)
                .toList();
    }
}
