package chunklab.check;

import chunklab.check.Workload.Request;
import chunklab.generation.Scheduler;
import chunklab.pyramid.Pyramids;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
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
        WORLD
    }

    /** {@code invariant} tells one way of failing from another, so that shrinking does not wander off to a second bug. */
    record Failure(int invariant, Throwable cause) {}

    static final List<Consumer<PipelineRun>> OF_A_RUN = List.of(
            PipelineInvariants::eachStepRunsOnceWithItsDependenciesMet,
            PipelineInvariants::nothingPassesItsCeiling,
            PipelineInvariants::conflictingStepsNeverOverlap,
            PipelineInvariants::everyRequestIsAnsweredAndNoClaimIsLeft);

    Optional<Failure> run(Scheduler.Factory scheduler, Pyramids pyramids) {
        int invariant = -1;
        try {
            switch (check) {
                case STEPS -> {
                    PipelineRun run = new PipelineRun(scheduler, pyramids, workload);
                    for (invariant = 0; invariant < OF_A_RUN.size(); invariant++) {
                        OF_A_RUN.get(invariant).accept(run);
                    }
                }
                case ORDER ->
                    PipelineInvariants.nearerChunksRunFirstAfterAResort(
                            scheduler,
                            pyramids,
                            workload.requests().stream().map(Request::x).toList(),
                            workload.requests().stream().map(Request::z).toList());
                case WORLD ->
                    PipelineInvariants.theSampleWorldIsTheSameAsWithOneLane(scheduler, pyramids, workload, seed);
            }
            return Optional.empty();
        } catch (AssertionError | RuntimeException broken) {
            return Optional.of(new Failure(invariant, broken));
        }
    }

    /** Takes one simpler workload after another, for as long as one breaks the same invariant. */
    Trial shrunk(Scheduler.Factory scheduler, Pyramids pyramids, int invariant) {
        for (Workload simpler : workload.simpler()) {
            Trial trial = new Trial(check, seed, simpler);
            if (trial.run(scheduler, pyramids)
                    .filter(failure -> failure.invariant == invariant)
                    .isPresent()) {
                return trial.shrunk(scheduler, pyramids, invariant);
            }
        }
        return this;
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
